package io.qspace.api;

/** Why a call failed. Later versions may add reasons. */
public enum Reason {
    /** An argument is out of range or malformed. */
    INVALID_ARGUMENT,
    /** A name is empty, too long, reserved, or has a character that names cannot have. */
    INVALID_NAME,
    /** A selector does not parse. */
    INVALID_SELECTOR,
    /** A space's URL is malformed or has an unknown option. */
    INVALID_URL,
    /** The space has no queue of that name. */
    UNKNOWN_QUEUE,
    /** The queue holds as many messages as its definition allows. */
    QUEUE_FULL,
    /** The queue takes no messages from this caller. */
    PUT_INHIBITED,
    /** The queue can be browsed but not consumed. */
    GET_INHIBITED,
    /** The disk has no room for new messages. Dequeues, commits and rollbacks go on. */
    DISK_FULL,
    /** The queue has readers, or belongs to another connection. */
    QUEUE_IN_USE,
    /** The body is larger than the queue allows, or the other fields are larger than any message's may be. */
    MESSAGE_TOO_LARGE,
    /** The body is not of the kind asked for. */
    WRONG_BODY_TYPE,
    /** An unfinished transaction used the same idempotency key, so it is not yet known whether this is a repeat. */
    KEY_IN_USE,
    /** The call does not fit the connection's transaction, such as a commit with none begun. */
    TRANSACTION_STATE,
    /** The transaction holds as many operations as one may. It can still commit. */
    TRANSACTION_TOO_LARGE,
    /** The transaction was rolled back, or can only roll back. */
    ROLLED_BACK,
    /** The space failed during a commit, which may or may not have happened. */
    OUTCOME_UNKNOWN,
    /** The thread was interrupted while it waited. Its interrupt flag is still set. */
    INTERRUPTED,
    /** The connection is closed. */
    CLOSED,
    /** The directory holds no space, and the URL says that it must. */
    UNKNOWN_SPACE,
    /** Another process or class loader has the space's directory open. */
    SPACE_IN_USE,
    /** The space cannot be reached, or has stopped after a disk error. A new connection may succeed. */
    UNAVAILABLE,
    /** Stored data fails its checks. The message names the file and the offset. */
    DAMAGED,
    /** The space was written in a newer format than this version reads. */
    UNSUPPORTED_FORMAT
}
