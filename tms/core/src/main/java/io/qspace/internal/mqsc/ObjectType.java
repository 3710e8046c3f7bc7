package io.qspace.internal.mqsc;

import io.qspace.internal.model.ObjectKind;
import java.util.List;
import java.util.Optional;

/** The objects that DEFINE, ALTER, DELETE and DISPLAY name, with the codes of MQ's answers. */
enum ObjectType {
    QMGR(ObjectKind.SPACE, "queue manager", 0, 8005, 0, 8408),
    QLOCAL(ObjectKind.LOCAL_QUEUE, "queue", 8006, 8008, 8007, 8409),
    QMODEL(ObjectKind.MODEL_QUEUE, "queue", 8006, 8008, 8007, 8409),
    QALIAS(ObjectKind.ALIAS_QUEUE, "queue", 8006, 8008, 8007, 8409),
    QREMOTE(ObjectKind.REMOTE_QUEUE, "queue", 8006, 8008, 8007, 8409),
    NAMELIST(ObjectKind.NAMELIST, "namelist", 8552, 8551, 8553, 8550),
    PROCESS(ObjectKind.PROCESS, "process", 8010, 8012, 8011, 8407),
    STGCLASS(ObjectKind.STORAGE_CLASS, "storage class", 8006, 8008, 8007, 8409),
    TOPIC(ObjectKind.TOPIC, "topic", 8690, 8691, 8692, 8633),
    SUB(ObjectKind.SUBSCRIPTION, "subscription", 8094, 8098, 8095, 8096),
    CHANNEL(ObjectKind.CHANNEL, "channel", 8014, 8016, 8015, 8414),
    LISTENER(ObjectKind.LISTENER, "listener", 8626, 8623, 8628, 8630),
    SERVICE(ObjectKind.SERVICE, "service", 8625, 8624, 8627, 8629),
    AUTHINFO(ObjectKind.AUTHENTICATION, "authentication information object", 8563, 8567, 8564, 8566),
    COMMINFO(ObjectKind.COMMUNICATION, "comminfo", 8858, 8860, 8859, 8861),
    USER(ObjectKind.USER, "user", 8563, 8567, 8564, 8566);

    final ObjectKind kind;
    private final String noun;
    private final int created;
    private final int changed;
    private final int deleted;
    private final int displayed;

    ObjectType(ObjectKind kind, String noun, int created, int changed, int deleted, int displayed) {
        this.kind = kind;
        this.noun = noun;
        this.created = created;
        this.changed = changed;
        this.deleted = deleted;
        this.displayed = displayed;
    }

    /** Returns the kinds that the keyword covers. */
    List<ObjectKind> kinds() {
        return this == CHANNEL ? List.of(kind, ObjectKind.CLIENT_CHANNEL) : List.of(kind);
    }

    Answer created() {
        return Answer.of(created, "QSpace " + noun + " created.");
    }

    Answer changed() {
        return Answer.of(changed, "QSpace " + noun + " changed.");
    }

    Answer deleted() {
        return Answer.of(deleted, "QSpace " + noun + " deleted.");
    }

    Answer displayed() {
        String title = switch (this) {
            case QMGR -> "Queue Manager";
            case QLOCAL, QMODEL, QALIAS, QREMOTE -> "Queue";
            case CHANNEL -> "Channel";
            case PROCESS -> "Process";
            default -> noun;
        };
        return Answer.of(displayed, "Display " + title + " details.");
    }

    /** Returns why an object of this type does nothing, if that is so. */
    Optional<String> dormancy() {
        return Optional.ofNullable(
                switch (this) {
                    case COMMINFO -> "a space does not multicast";
                    case SERVICE -> Controls.NO_PROGRAMS;
                    case STGCLASS -> "all of a space's messages are in one log";
                    default -> null;
                });
    }
}
