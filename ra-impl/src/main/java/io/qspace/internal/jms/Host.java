package io.qspace.internal.jms;

import io.qspace.internal.client.Link;
import io.qspace.internal.port.SpaceSession;
import java.util.function.Supplier;

/** Where a connection runs, which is all that differs between Java SE and a container. */
interface Host {
    /** One session's use of a link. The link is asked for at every call, since a container may change it. */
    record Lease(Supplier<Link> link, Runnable release) {}

    /** Tells whether the rules of Jakarta EE apply. */
    boolean isContainer();

    Lease lease();

    /** Returns the session that owns the connection's temporary queues. */
    SpaceSession control();

    /** Called once, when the connection has closed. */
    void close();
}
