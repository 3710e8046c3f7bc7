package io.qspace.internal.model;

import java.util.Arrays;
import java.util.Optional;

/** The kinds of object in a space. Each is stored, and known to MQSC, by its keyword. */
public enum ObjectKind {
    /** The space itself, of which there is one, with an empty name. */
    SPACE("QMGR", "space"),
    LOCAL_QUEUE("QLOCAL", "queue"),
    MODEL_QUEUE("QMODEL", "model queue"),
    ALIAS_QUEUE("QALIAS", "alias queue"),
    REMOTE_QUEUE("QREMOTE", "remote queue"),
    NAMELIST("NAMELIST", "namelist"),
    PROCESS("PROCESS", "process"),
    STORAGE_CLASS("STGCLASS", "storage class"),
    TOPIC("TOPIC", "topic"),
    SUBSCRIPTION("SUB", "subscription"),
    CHANNEL("CHANNEL", "channel"),
    /** Apart from other channels, since one shares its name with the server connection that it leads to. */
    CLIENT_CHANNEL("CLNTCONN", "client channel"),
    LISTENER("LISTENER", "listener"),
    SERVICE("SERVICE", "service"),
    AUTHENTICATION("AUTHINFO", "authentication object"),
    COMMUNICATION("COMMINFO", "communication object"),
    CHANNEL_RULE("CHLAUTH", "channel rule"),
    AUTHORITY("AUTHREC", "authority record"),
    USER("USER", "user");

    private final String keyword;
    private final String noun;

    ObjectKind(String keyword, String noun) {
        this.keyword = keyword;
        this.noun = noun;
    }

    public static Optional<ObjectKind> withKeyword(String keyword) {
        return Arrays.stream(values())
                .filter(kind -> kind.keyword.equals(keyword))
                .findFirst();
    }

    public String keyword() {
        return keyword;
    }

    /** Returns what an error message calls it. */
    public String noun() {
        return noun;
    }

    public boolean isQueue() {
        return this == LOCAL_QUEUE || this == MODEL_QUEUE || this == ALIAS_QUEUE || this == REMOTE_QUEUE;
    }

    /** Returns the kind that stands for all those whose names must differ from this one's. */
    public ObjectKind namespace() {
        return isQueue() ? LOCAL_QUEUE : this;
    }

    /** Tells whether a name may be any text, where others follow the rules for queues. */
    public boolean hasFreeNames() {
        return this == SUBSCRIPTION || this == CHANNEL_RULE || this == AUTHORITY || this == USER;
    }

    /** Tells whether objects of this kind say who may connect or what they may do. */
    public boolean governsAccess() {
        return this == SPACE || this == AUTHENTICATION || this == CHANNEL_RULE || this == AUTHORITY || this == USER;
    }
}
