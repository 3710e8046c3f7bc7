package io.qspace.internal.space;

import static javax.transaction.xa.XAException.XAER_RMFAIL;

import io.qspace.internal.port.Instance;
import io.qspace.internal.port.XaErrors;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import javax.transaction.xa.XAException;

/**
 * The processes that use the space, known well enough that two with one transaction node identifier do not roll back each
 * other's live work. Runs under the lock.
 *
 * <p>The asker may be the preparer's own next run, whose old link has not timed out yet. That must see its branches, since
 * a coordinator takes one that is not listed as done. So a branch is hidden only on proof that both run at once; when in
 * doubt it is listed and can be committed, which takes a logged decision, and only the rollback has to wait.
 */
final class Coordinators {
    /** How long a process has to come back. Narayana tries a failed commit again every two minutes. */
    static final Duration GRACE = Duration.ofMinutes(3);

    private final InstantSource clock;
    private final Map<UUID, Coordinator> known = new HashMap<>();

    /** One process. Times are by the space's clock. */
    static final class Coordinator {
        final UUID id;

        /** It is not the space's own process, so it may outlive the space. */
        boolean remote;

        private long born = Times.NEVER;
        private long firstCoordinated = Times.NEVER;
        private long lastHeard = Long.MIN_VALUE;
        private long absentSince;
        private int sessions;

        /** It is known only from a branch in the log. */
        private boolean rumoured;

        private Coordinator(UUID id) {
            this.id = id;
        }
    }

    Coordinators(InstantSource clock) {
        this.clock = clock;
    }

    /** Counts a session in. */
    Coordinator arrive(Instance instance, boolean remote) {
        long now = clock.millis();
        Coordinator process = known.get(instance.id());
        if (process == null) {
            known.values().removeIf(each -> each.sessions == 0 && !each.rumoured && isPastGrace(each, now));
            process = known.computeIfAbsent(instance.id(), Coordinator::new);
        }
        process.born = Math.min(process.born, now - instance.age().toMillis());
        process.lastHeard = now;
        process.remote |= remote;
        process.rumoured = false;
        process.sessions++;
        return process;
    }

    void leave(Coordinator process) {
        if (--process.sessions == 0) {
            process.absentSince = clock.millis();
        }
    }

    /** Returns the process that prepared a branch before the space last started. */
    Coordinator recall(UUID id, long preparedAt) {
        Coordinator process = known.computeIfAbsent(id, Coordinator::new);
        process.remote = true;
        process.rumoured = true;
        process.lastHeard = Math.max(process.lastHeard, preparedAt);
        process.absentSince = clock.millis();
        return process;
    }

    /** Notes a call that only a transaction manager makes. */
    void heardFrom(Coordinator process) {
        process.lastHeard = clock.millis();
        process.firstCoordinated = Math.min(process.firstCoordinated, process.lastHeard);
    }

    boolean isHiddenFrom(Coordinator asker, Branch branch) {
        Coordinator preparer = rivalOf(asker, branch);
        return preparer != asker && preparer.sessions > 0 && preparer.lastHeard > asker.born;
    }

    void requireMayCommit(Coordinator asker, Branch branch) throws XAException {
        if (isHiddenFrom(asker, branch)) {
            throw refusal(branch, "is still connected");
        }
    }

    void requireMayRollBack(Coordinator asker, Branch branch) throws XAException {
        Coordinator preparer = rivalOf(asker, branch);
        if (preparer != asker && preparer.sessions > 0) {
            throw refusal(branch, "is still connected");
        }
        // What the asker did before the space last started is not known, but for its being alive.
        long atWorkSince = preparer.rumoured ? asker.born : asker.firstCoordinated;
        long aliveUntil = preparer.rumoured ? preparer.lastHeard : preparer.absentSince;
        if (preparer != asker && atWorkSince < aliveUntil && !isPastGrace(preparer, clock.millis())) {
            throw refusal(
                    branch, "may only have lost its link, and has " + GRACE.toMinutes() + " minutes to come back");
        }
    }

    /** Returns the asker itself if no other process has a claim on the branch. */
    private Coordinator rivalOf(Coordinator asker, Branch branch) {
        Coordinator preparer = branch.preparer;
        return preparer == null ? asker : known.getOrDefault(preparer.id, asker);
    }

    private static boolean isPastGrace(Coordinator process, long now) {
        return now - process.absentSince >= GRACE.toMillis();
    }

    private static XAException refusal(Branch branch, String state) {
        return XaErrors.of(
                XAER_RMFAIL,
                "Branch %s was prepared by another process, which %s; give each server its own transaction node identifier"
                        .formatted(branch.id, state));
    }
}
