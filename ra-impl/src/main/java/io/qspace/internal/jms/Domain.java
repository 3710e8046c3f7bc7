package io.qspace.internal.jms;

import jakarta.jms.IllegalStateException;

/** Which interface a connection or session was created through. Those of one domain refuse the other's methods. */
enum Domain {
    ANY,
    QUEUES,
    TOPICS;

    void require(Domain needed, String method) throws IllegalStateException {
        if (this != ANY && this != needed) {
            throw new IllegalStateException("A connection or session for %s cannot %s; create a plain one"
                    .formatted(this == QUEUES ? "queues" : "topics", method));
        }
    }
}
