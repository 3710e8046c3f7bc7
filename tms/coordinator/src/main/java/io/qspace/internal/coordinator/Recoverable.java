package io.qspace.internal.coordinator;

import javax.transaction.xa.XAResource;

/** A resource manager that recovery visits. Its {@code toString} is what the user calls it. */
interface Recoverable {
    /** Connects for one pass of recovery, or throws if the resource manager is down. */
    Visit visit() throws Exception;

    /**
     * A connection for recovery.
     *
     * @param name the same as that of the {@link NamedResource}s which transactions enlist
     */
    record Visit(String name, XAResource resource, AutoCloseable connection) {}
}
