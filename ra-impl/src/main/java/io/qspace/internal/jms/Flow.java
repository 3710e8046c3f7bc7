package io.qspace.internal.jms;

/** Which consumers of a connection get messages. */
enum Flow {
    STARTED,
    /** No listener is called again, but one that is still running can still receive. */
    STOPPING,
    STOPPED
}
