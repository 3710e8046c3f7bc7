package io.qspace.api;

/** Why a call failed. Later versions may add reasons. */
public enum Reason {
    /** An argument is out of range or malformed. */
    INVALID_ARGUMENT(2046),
    /** A name is empty, too long, reserved, or has a character that names cannot have. */
    INVALID_NAME(2152),
    /** A selector does not parse. */
    INVALID_SELECTOR(2459),
    /** A space's URL is malformed or has an unknown option. */
    INVALID_URL(2058),
    /** The space has no queue of that name. */
    UNKNOWN_QUEUE(2085),
    /** The queue holds as many messages as its definition allows. */
    QUEUE_FULL(2053),
    /** The queue takes no messages now, or not from this caller. */
    PUT_INHIBITED(2051),
    /** The queue can be browsed but not consumed. */
    GET_INHIBITED(2016),
    /** The disk has no room for new messages. Dequeues, commits and rollbacks go on. */
    DISK_FULL(2056),
    /** The queue has readers or unfinished work, or another connection has it to itself. */
    QUEUE_IN_USE(2042),
    /** The body is larger than the queue allows, or the other fields are larger than any message's may be. */
    MESSAGE_TOO_LARGE(2030),
    /** The body is not of the kind asked for. */
    WRONG_BODY_TYPE(2110),
    /** An unfinished transaction used the same idempotency key, so it is not yet known whether this is a repeat. */
    KEY_IN_USE(2042),
    /** The call does not fit the connection's transaction, such as a commit with none begun. */
    TRANSACTION_STATE(2012),
    /** The transaction holds as many operations as one may. It can still commit. */
    TRANSACTION_TOO_LARGE(2024),
    /** The transaction was rolled back, or can only roll back. */
    ROLLED_BACK(2003),
    /** The space failed during a commit, which may or may not have happened. */
    OUTCOME_UNKNOWN(2549),
    /** The thread was interrupted while it waited. Its interrupt flag is still set. */
    INTERRUPTED(2549),
    /** The connection is closed. */
    CLOSED(2018),
    /** The directory holds no space, and the URL says that it must. */
    UNKNOWN_SPACE(2058),
    /** Another process or class loader has the space's directory open. */
    SPACE_IN_USE(2059),
    /** The space cannot be reached, or has stopped after a disk error. A new connection may succeed. */
    UNAVAILABLE(2059),
    /** Stored data fails its checks. The message names the file and the offset. */
    DAMAGED(2101),
    /** The space was written in a newer format than this version reads. */
    UNSUPPORTED_FORMAT(2059),
    /** The space has no object of that kind and name. */
    UNKNOWN_OBJECT(2085),
    /** The space has an object of that name already. */
    OBJECT_EXISTS(2100),
    /** The name is that of another kind of object than the call needs, such as a model queue or an alias of an alias. */
    WRONG_OBJECT_TYPE(2057),
    /** The queue holds messages, which the call would lose or put out of order. */
    QUEUE_NOT_EMPTY(2055),
    /** The queue holds no message with the id that was given. */
    UNKNOWN_MESSAGE(2033),
    /** The message is a request, or asks for reports, and names no reply queue. */
    MISSING_REPLY_QUEUE(2027),
    /** The message is persistent, and its queue is a temporary dynamic one. */
    PERSISTENCE_NOT_ALLOWED(2048),
    /** No instance of a cluster queue could be chosen: no full repository has answered, or the workload exit failed. */
    CLUSTER_UNRESOLVED(2189),

    /** The user name or password is wrong, a channel's rules refuse the caller, or the user lacks a right. */
    NOT_AUTHORIZED(2035);

    private final int code;

    Reason(int code) {
        this.code = code;
    }

    int code() {
        return code;
    }
}
