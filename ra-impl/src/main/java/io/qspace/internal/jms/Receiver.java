package io.qspace.internal.jms;

/** What takes messages for a session, as its start, stop and close see it. Any thread may call. */
interface Receiver {
    void flow(Flow next);

    /** Makes a waiting receive, and any later one, return null. */
    void endReceives();

    Source source();

    void close();
}
