package io.qspace.simulation;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.space.Engine;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.Restore;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.SimulatedDisk.Kind;
import io.qspace.testing.SimulatedDisk.Operation;
import io.qspace.testing.TestClock;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import javax.transaction.xa.XAException;

/**
 * One seeded history of the real engine. At I/O points it copies the disk as a power cut would leave it, recovers the
 * copy, and requires a state that the model allows. Now and then the history itself goes on from such a crash.
 */
final class Simulation {
    static final int SEGMENT_BYTES = 2048;

    private final long seed;
    private final double shareOfPoints;
    private final Coverage coverage;
    private final Random random;
    private final TestClock clock = new TestClock();
    private final List<Crash> crashes = new ArrayList<>();

    private SimulatedDisk disk = new SimulatedDisk();
    private Engine engine;
    private Timeline timeline = new Timeline(new Model());
    private Workload workload;
    private Runnable duringNextSync;
    private boolean ailing;
    private int crashPoints;

    /** A kill just before a sync is the hardest on recovery, which finds data that a power cut can still take away. */
    private record Crash(SimulatedDisk disk, Instant time, String where, boolean leftUnsynced) {}

    private interface Step {
        void take() throws IOException, XAException;
    }

    /** A crash after which the space did not open, or was not as the model allows. */
    static final class Loss extends AssertionError {
        private static final long serialVersionUID = 1L;

        Loss(String message, Throwable cause) {
            super(message, cause);
        }
    }

    Simulation(long seed, double shareOfPoints, Coverage coverage, Predicate<Operation> skippedSyncs) {
        this.seed = seed;
        this.shareOfPoints = shareOfPoints;
        this.coverage = coverage;
        // Mixed, because Random's first draws from neighbouring seeds are alike.
        this.random = new Random(seed * 0x9e3779b97f4a7c15L);
        disk.skipSyncs(skippedSyncs);
    }

    /** Returns the number of crash points checked. */
    int run(int steps) {
        try {
            create();
            for (int i = 0; i < steps; i++) {
                step();
            }
            coverage.survey(disk);
            return crashPoints;
        } catch (Loss e) {
            throw e;
        } catch (IOException | XAException | RuntimeException | AssertionError e) {
            throw new AssertionError(replayHint() + e, e);
        }
    }

    /** A creation that is cut short must leave nothing that stands in the way of the next, even if that is cut too. */
    private void create() throws IOException {
        watch(disk);
        engine = open(disk, clock);
        for (Crash crash : drainCrashes()) {
            recover(crash, clockAt(crash.time()));
            if (crash.leftUnsynced()) {
                watch(crash.disk());
                open(crash.disk(), clock);
                drainCrashes().stream().limit(8).forEach(again -> recover(again, clockAt(again.time())));
            }
        }
        workload = new Workload(engine, clock, random, timeline, coverage);
        List.of(Model.RANKED, Model.FIFO, Model.NOTICES).forEach(workload::define);
        timeline.endStep();
        drainCrashes();
    }

    private void step() throws IOException, XAException {
        int choice = random.nextInt(200);
        if (choice < 2 && !ailing) {
            restore();
        } else if (choice < 4) {
            disk.failNextSync(random);
            ailing = true;
        } else if (choice < 7) {
            disk.setCapacity(random.nextBoolean() ? disk.usedBytes() + random.nextInt(SEGMENT_BYTES) : Long.MAX_VALUE);
            ailing = true;
        } else if (choice < 15 && !ailing) {
            take(this::commitInACrowd);
        } else if (choice < 17) {
            take(engine::close);
        } else if (choice < 22) {
            take(engine::checkpoint);
        } else {
            take(choice < 52 ? engine::reclaim : workload::step);
        }
    }

    private void take(Step step) throws IOException, XAException {
        try {
            step.take();
        } catch (IOException e) {
            // A full or failing disk may refuse housekeeping.
            requireExcuse(ailing, e);
        } catch (QSpaceException | XAException e) {
            requireExcuse(ailing && !engine.isWorking() && rootCauseOf(e) instanceof IOException, e);
            coverage.note(Coverage.Event.STOPPED_BY_DISK);
        }
        List<Model> during = timeline.endStep();
        List<Crash> inStep = drainCrashes();
        for (Crash crash : inStep) {
            check(crash, during);
        }
        if (!engine.isWorking()) {
            goOnFrom(new Crash(disk.afterKill(), clock.instant(), "a stop", true), during);
        } else if (!inStep.isEmpty()) {
            List<Model> after = timeline.endStep();
            check(new Crash(disk.afterPowerCut(random), clock.instant(), "a cut between calls", false), after);
            if (random.nextInt(12) == 0) {
                goOnFrom(inStep.get(random.nextInt(inStep.size())), during);
            }
        }
    }

    private void commitInACrowd() {
        List<Background<?>> crowd = new ArrayList<>();
        duringNextSync = workload.crowd(crowd);
        workload.put();
        crowd.forEach(Background::result);
        coverage.note(Coverage.Event.SHARED_SYNC);
    }

    private void restore() throws IOException, XAException {
        coverage.survey(disk);
        SimulatedDisk restored = disk.withSameLies();
        Restore.restore(disk.afterKill(), environment(restored, clock), "operator");
        timeline.add(model -> model.auditEntries++);
        start(restored, timeline.latest(), clock.instant());
        workload.settleInherited();
        timeline.endStep();
        drainCrashes();
    }

    private void goOnFrom(Crash crash, List<Model> possible) throws IOException, XAException {
        coverage.survey(disk);
        Model found = check(crash, possible);
        clock.advance(Duration.between(clock.instant(), crash.time()));
        watch(crash.disk());
        start(crash.disk(), found, crash.time());
        for (Crash duringRecovery : drainCrashes()) {
            check(duringRecovery, possible);
            coverage.note(Coverage.Event.CUT_DURING_RECOVERY);
        }
    }

    private void start(SimulatedDisk found, Model model, Instant time) throws IOException {
        disk = found;
        ailing = false;
        engine = open(disk, clock);
        watch(disk);
        timeline = new Timeline(model.recovered(time.toEpochMilli()));
        workload = new Workload(engine, clock, random, timeline, coverage);
    }

    /** Recovers a copy of a crashed disk, and returns the state that it turns out to have been in. */
    private Model check(Crash crash, List<Model> possible) throws XAException {
        crashPoints++;
        long now = crash.time().toEpochMilli();
        TestClock ownClock = clockAt(crash.time());
        List<String> found;
        try {
            found = Inspection.of(recover(crash, ownClock), ownClock, Workload.KEYS);
        } catch (QSpaceException e) {
            throw new Loss(replayHint() + "after " + crash.where() + ": " + e.getMessage(), e);
        }
        for (Model model : possible) {
            if (Inspection.expectedOf(model.recovered(now), now).equals(found)) {
                return model;
            }
        }
        StringBuilder report = new StringBuilder(replayHint() + "after " + crash.where() + " the space has\n" + found);
        possible.forEach(
                model -> report.append("\nand may have\n").append(Inspection.expectedOf(model.recovered(now), now)));
        throw new Loss(report.toString(), null);
    }

    private Engine recover(Crash crash, TestClock ownClock) {
        try {
            return open(crash.disk().afterKill(), ownClock);
        } catch (IOException | QSpaceException e) {
            throw new Loss(replayHint() + "after " + crash.where() + " the space does not open: " + e.getMessage(), e);
        }
    }

    private void watch(SimulatedDisk watched) {
        watched.observe(operation -> {
            if (random.nextDouble() < shareOfPoints) {
                crashes.add(
                        new Crash(watched.afterPowerCut(random), clock.instant(), "a cut before " + operation, false));
                if (operation.kind() == Kind.SYNC || operation.kind() == Kind.SYNC_DIRECTORY) {
                    crashes.add(new Crash(watched.afterKill(), clock.instant(), "a kill before " + operation, true));
                }
            }
            if (operation.kind() == Kind.DELETE && operation.name().endsWith(".log")) {
                coverage.note(Coverage.Event.SEGMENT_RECLAIMED);
            }
            if (duringNextSync != null
                    && operation.kind() == Kind.SYNC
                    && operation.name().endsWith(".log")) {
                Runnable arrivals = duringNextSync;
                duringNextSync = null;
                arrivals.run();
            }
        });
    }

    private List<Crash> drainCrashes() {
        List<Crash> drained = List.copyOf(crashes);
        crashes.clear();
        return drained;
    }

    private Engine open(SimulatedDisk on, TestClock ownClock) throws IOException {
        return Engine.open(environment(on, ownClock), "SIMULATED");
    }

    private Environment environment(SimulatedDisk on, TestClock ownClock) {
        return new Environment(on, ownClock, new Random(random.nextLong()), SEGMENT_BYTES, 1024);
    }

    private static TestClock clockAt(Instant time) {
        TestClock own = new TestClock();
        own.advance(Duration.between(own.instant(), time));
        return own;
    }

    private void requireExcuse(boolean excused, Exception failure) {
        if (rootCauseOf(failure) instanceof QSpaceException cause && cause.reason() == Reason.DAMAGED) {
            throw new Loss(replayHint() + cause.getMessage(), failure);
        }
        if (!excused) {
            throw new AssertionError("A call failed on a healthy disk", failure);
        }
    }

    private static Throwable rootCauseOf(Throwable failure) {
        return failure.getCause() == null ? failure : rootCauseOf(failure.getCause());
    }

    private String replayHint() {
        return "Seed " + seed + " (replay it with -Dsimulation.seed=" + seed + "): ";
    }
}
