package io.qspace.internal.net;

import io.qspace.internal.port.Caller;
import io.qspace.internal.port.SpaceSession;

/** Whoever is at the other end of a connection that a listener took. */
public interface Guest {
    Caller caller();

    /** Returns the session that the space opened for this caller. The connection closes it. */
    SpaceSession session();

    /** Drops the link, without waiting. */
    void hangUp();
}
