package io.qspace.internal.coordinator;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.arjuna.ats.arjuna.common.Uid;
import com.arjuna.ats.arjuna.coordinator.ActionStatus;
import com.arjuna.ats.arjuna.recovery.RecoverAtomicAction;
import com.arjuna.ats.arjuna.recovery.RecoveryManager;
import com.arjuna.ats.internal.jta.recovery.arjunacore.XARecoveryModule;
import com.arjuna.ats.internal.jta.resources.arjunacore.XAResourceRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the transactions that a crash or a failed resource left behind: has Narayana replay each decision in the log,
 * and rolls back this node's branches that have none. One pass runs at a time, and owns the state.
 *
 * <p>A decision is dropped only when each of its resources has committed or no longer lists its branch. So a resource
 * that is down, or not registered, keeps its decisions in the log.
 */
final class Recovery implements AutoCloseable {
    private static final long STOP_WAIT_SECONDS = 30;

    private final TransactionLog log;
    private final List<Recoverable> resources;
    private final Set<Recoverable> down = new HashSet<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(passes -> {
        Thread thread = new Thread(passes, "qspace-recovery");
        thread.setDaemon(true);
        return thread;
    });

    /** The decisions that the last pass could not finish. */
    private Set<Uid> waiting = Set.of();

    private Set<String> lastReached = Set.of();
    private volatile boolean stopping;

    Recovery(TransactionLog log, List<Recoverable> resources) {
        this.log = log;
        this.resources = resources;
    }

    /** Runs a pass now, and others in the background. */
    void start(Duration interval) {
        pass();
        var unused = timer.scheduleWithFixedDelay(this::pass, interval.toMillis(), interval.toMillis(), MILLISECONDS);
    }

    @Override
    public void close() {
        stopping = true;
        timer.shutdown();
        try {
            if (!timer.awaitTermination(STOP_WAIT_SECONDS, SECONDS)) {
                Node.LOG.log(WARNING, "Recovery is still waiting for a resource; set a time-out on its driver");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void pass() {
        List<AutoCloseable> connections = new ArrayList<>();
        try {
            // Listed before any scan, or a branch prepared after the scan would pass for one that had committed.
            List<Uid> decisions = log.transactions().stream()
                    .map(Uid::new)
                    .filter(transaction -> !Narayana.isLive(transaction))
                    .toList();
            List<AbandonedBranches> reached = new ArrayList<>();
            resources.forEach(resource -> reach(resource, connections).ifPresent(reached::add));
            if (!stopping) {
                reached.forEach(resource -> resource.rollBackUndecided(log));
                replay(decisions, reached);
                log.flush();
            }
        } catch (RuntimeException | Error e) {
            // Errors too, since the timer would otherwise stop for good and in silence.
            Node.LOG.log(WARNING, "A pass of recovery failed, and will be repeated", e);
        } finally {
            connections.forEach(Recovery::closeQuietly);
        }
    }

    private Optional<AbandonedBranches> reach(Recoverable resource, List<AutoCloseable> connections) {
        try {
            Recoverable.Visit visit = resource.visit();
            connections.add(visit.connection());
            AbandonedBranches branches = new AbandonedBranches(visit, log);
            if (down.remove(resource)) {
                Node.LOG.log(INFO, () -> "Recovery has reached " + resource + " again");
            }
            return Optional.of(branches);
        } catch (Exception e) {
            if (down.add(resource)) {
                Node.LOG.log(WARNING, () -> "Recovery cannot reach %s, and keeps trying: %s".formatted(resource, e));
            }
            return Optional.empty();
        }
    }

    private void replay(List<Uid> decisions, List<AbandonedBranches> reached) {
        Set<String> names = reached.stream().map(NamedResource::getJndiName).collect(Collectors.toSet());
        Set<Uid> inDoubt =
                reached.stream().flatMap(AbandonedBranches::transactions).collect(Collectors.toSet());
        Set<Uid> unfinished = new HashSet<>();
        XARecoveryModule module = new Reached(reached);
        RecoveryManager.manager().addModule(module);
        try {
            for (Uid decision : decisions) {
                // Narayana warns at each try, so one that is bound to fail again is not made.
                boolean hopeless =
                        waiting.contains(decision) && lastReached.containsAll(names) && !inDoubt.contains(decision);
                if (isLogged(decision) && (hopeless || !replay(decision))) {
                    unfinished.add(decision);
                }
            }
        } finally {
            RecoveryManager.manager().removeModule(module, false);
        }
        report(unfinished);
        waiting = unfinished;
        lastReached = names;
    }

    /** Tells whether the transaction is now finished. */
    private boolean replay(Uid decision) {
        RecoverAtomicAction action = new RecoverAtomicAction(decision, ActionStatus.COMMITTED);
        action.replayPhase2();
        if (action.hasHeuristicParticipants() && !action.hasFailedParticipants() && !action.hasPreparedParticipants()) {
            // Nothing of it is prepared any more, and Narayana would warn of it in every pass.
            Node.LOG.log(
                    ERROR,
                    () -> "Transaction %s may have committed only in part, as its caller was told; reconcile the data"
                            .formatted(decision));
            log.remove(decision.stringForm());
        }
        return !isLogged(decision);
    }

    private boolean isLogged(Uid decision) {
        return log.read(decision.stringForm()).isPresent();
    }

    private void report(Set<Uid> unfinished) {
        if (!waiting.containsAll(unfinished)) {
            Node.LOG.log(
                    WARNING,
                    () -> ("The %s has committed transactions that wait for a resource: %s. Bring it back, or register"
                                    + " it again under the name that it had")
                            .formatted(log, unfinished));
        }
    }

    private static void closeQuietly(AutoCloseable connection) {
        try {
            connection.close();
        } catch (Exception e) {
            Node.LOG.log(DEBUG, "Cannot close a connection of recovery's", e);
        }
    }

    /** Where Narayana looks for the resource of a branch that it has read from the log. */
    private static final class Reached extends XARecoveryModule {
        private final List<AbandonedBranches> resources;

        Reached(List<AbandonedBranches> resources) {
            this.resources = resources;
        }

        @Override
        public @Nullable XAResource getNewXAResource(XAResourceRecord branch) {
            return first(resource -> resource.has(branch.getXid()))
                    .or(() -> first(resource -> resource.getJndiName().equals(branch.getJndiName())))
                    .orElse(null);
        }

        private Optional<AbandonedBranches> first(Predicate<AbandonedBranches> wanted) {
            return resources.stream().filter(wanted).findFirst();
        }
    }
}
