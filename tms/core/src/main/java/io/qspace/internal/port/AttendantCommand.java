package io.qspace.internal.port;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;

/**
 * A command that an {@link Attendant} carries out.
 *
 * @param <R> the result
 */
public sealed interface AttendantCommand<R> extends Command<R>
        permits RefreshTls, ChannelCommand, ClusterCommand, ListenerCommand, ReplicaCommand {
    /** Returns the error for a space in which no attendant takes this command. */
    default QSpaceException unattended() {
        return new QSpaceException(
                Reason.UNAVAILABLE,
                getClass().getSimpleName() + " needs qspace-net on the class path of the space's owner; add it");
    }
}
