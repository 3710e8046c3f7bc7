package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.util.Optional;

/** The cause of a replica's refusal to open a session. It crosses the wire, and the client follows it. */
public final class NotLeader extends Exception {
    private static final long serialVersionUID = 1L;

    /** An {@link Endpoint}, or empty if the replica knows of no leader. */
    final String leader;

    NotLeader(String leader) {
        super("not the leader", null, false, false);
        this.leader = leader;
    }

    public static QSpaceException refusal(String space, Optional<Endpoint> leader) {
        String next = leader.map(known -> "connect to " + known).orElse("try again when one has been elected");
        return new QSpaceException(
                Reason.UNAVAILABLE,
                "This replica of space %s is not the leader; %s".formatted(space, next),
                new NotLeader(leader.map(Endpoint::toString).orElse("")));
    }

    static Optional<NotLeader> behind(QSpaceException refusal) {
        return refusal.getCause() instanceof NotLeader cause ? Optional.of(cause) : Optional.empty();
    }
}
