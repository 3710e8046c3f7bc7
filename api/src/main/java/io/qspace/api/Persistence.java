package io.qspace.api;

/** Whether a message survives a restart: Tuxedo's quality of service. Later versions may add more. */
public enum Persistence {
    /** It is on disk before its commit returns. */
    PERSISTENT,
    /** A restart loses it, and its commit does not wait for the disk. */
    NON_PERSISTENT,
    /** One of the others, as the queue's {@code DEFPSIST} says when the message is enqueued. */
    QUEUE_DEFAULT
}
