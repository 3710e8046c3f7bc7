package io.qspace.internal.jms;

import javax.naming.Reference;
import javax.naming.StringRefAddr;

/** The form in which a naming service stores a factory or a destination. Directories keep it, so it cannot change. */
public final class References {
    public static final String FACTORY = "io.qspace.jms.QSpaceObjectFactory";
    public static final String URL = "url";
    public static final String QUEUE = "queue";
    public static final String TOPIC = "topic";

    private References() {}

    public static Reference to(Class<?> type, String address, String text) {
        return new Reference(type.getName(), new StringRefAddr(address, text), FACTORY, null);
    }
}
