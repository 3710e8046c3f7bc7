package io.qspace.internal.cluster;

import static io.qspace.internal.model.ClusterAttributes.CLUSNL;
import static io.qspace.internal.model.ClusterAttributes.CLUSTER;
import static io.qspace.internal.model.QueueAttributes.DEFTYPE;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueAttributes.Origin;
import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.AttendantCommand;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ClusterCommand;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.repository.Chooser;
import io.qspace.internal.repository.Declarations;
import io.qspace.internal.repository.Exits;
import io.qspace.internal.repository.Repository;
import org.jspecify.annotations.Nullable;

/** Starts the repository manager once a space has to do with a cluster, and carries out the cluster commands. */
public final class ClusterAttendant implements Attendant {
    private static final String NAME = "repository manager";

    private final Sessions sessions;
    private final Exits exits = new Exits();
    private @Nullable RepositoryManager manager;
    private boolean running;

    /** For {@link java.util.ServiceLoader}. */
    public static final class Maker implements Attendant.Provider {
        @Override
        public Attendant attend(Sessions sessions) {
            return new ClusterAttendant(sessions);
        }
    }

    private ClusterAttendant(Sessions sessions) {
        this.sessions = sessions;
    }

    @Override
    public synchronized void start() {
        running = true;
        try (SpaceSession session = open(NAME)) {
            if (session.dock().cluster() instanceof Chooser
                    || session.dock().channels().stream()
                            .map(ChannelSettings::definition)
                            .anyMatch(ClusterAttendant::isClustered)) {
                startManager();
            }
        }
    }

    @Override
    public synchronized void changed(Definition definition) {
        if (manager != null && bearsOnClusters(definition)) {
            manager.definitionsChanged();
        } else if (manager == null
                && running
                && ChannelSettings.of(definition).isPresent()
                && isClustered(definition)) {
            startManager();
        }
    }

    @Override
    public boolean carriesOut(AttendantCommand<?> command) {
        return command instanceof ClusterCommand;
    }

    @Override
    public Object perform(AttendantCommand<?> command, String principal) {
        try (SpaceSession session = open(principal)) {
            if (command instanceof ClusterCommand.InquireClusterQueues inquiry) {
                return Survey.queues(repositoryOf(session), inquiry.pattern());
            }
            if (command instanceof ClusterCommand.InquireClusterMembers inquiry) {
                return members(session, inquiry.pattern());
            }
            change(command, session, principal);
            return members(session, "*");
        }
    }

    @Override
    public void close() {
        RepositoryManager closing;
        synchronized (this) {
            running = false;
            closing = manager;
            manager = null;
        }
        if (closing != null) {
            closing.close();
        }
    }

    private void change(AttendantCommand<?> command, SpaceSession session, String principal) {
        if (command instanceof ClusterCommand.SuspendMembership suspension) {
            new Suspensions(session).suspend(suspension);
        } else if (command instanceof ClusterCommand.ResumeMembership resumption) {
            new Suspensions(session).resume(resumption);
        } else if (command instanceof ClusterCommand.RefreshCluster refresh) {
            keeper(session, refresh.cluster()).refresh(refresh.cluster(), refresh.repositories());
            session.dock().audit(principal, "Refreshed cluster " + refresh.cluster());
        } else if (command instanceof ClusterCommand.EvictMember eviction) {
            keeper(session, eviction.cluster()).evict(eviction.cluster(), eviction.member());
            session.dock().audit(principal, "Evicted " + eviction.member() + " from cluster " + eviction.cluster());
        }
    }

    private synchronized Keeper keeper(SpaceSession session, String cluster) {
        String space = session.identity().name();
        if (!running) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE,
                    "Space " + space + " is not running, so it can tell no cluster; start it first");
        }
        if (manager == null) {
            throw Repository.notIn(space, cluster);
        }
        return manager.keeper();
    }

    private void startManager() {
        manager = new RepositoryManager(() -> open(NAME), exits);
        manager.start();
    }

    private SpaceSession open(String principal) {
        return sessions.open(Caller.ofSpace(principal), false);
    }

    private static ClusterCommand.ClusterMembers members(SpaceSession session, String pattern) {
        return new Survey(
                        repositoryOf(session),
                        new Declarations(session),
                        session.administer(new ChannelCommand.InquireChannels("*"))
                                .channels())
                .members(pattern);
    }

    private static Repository repositoryOf(SpaceSession session) {
        return session.dock().cluster() instanceof Chooser chooser ? chooser.repository() : Repository.EMPTY;
    }

    /** Temporary queues come and go too often to be worth a review. */
    private static boolean bearsOnClusters(Definition definition) {
        return switch (definition.kind()) {
            case SPACE, NAMELIST, CHANNEL, LISTENER, ALIAS_QUEUE, REMOTE_QUEUE -> true;
            case LOCAL_QUEUE -> definition.get(DEFTYPE) != Origin.TEMPDYN;
            default -> false;
        };
    }

    private static boolean isClustered(Definition channel) {
        return !channel.get(CLUSTER).isEmpty() || !channel.get(CLUSNL).isEmpty();
    }
}
