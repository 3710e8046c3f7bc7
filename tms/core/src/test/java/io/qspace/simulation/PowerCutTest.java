package io.qspace.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.testing.SimulatedDisk.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Nothing acknowledged is lost and nothing is doubled, wherever the power is cut. */
class PowerCutTest {
    /** Every place that syncs, as the operation and the method that asks for it. */
    static final List<String> KINDS_OF_SYNC = List.of(
            "SYNC in CheckpointFile.writeTo",
            "SYNC in Log.writeAndSync",
            "SYNC in LogRecovery.reopen",
            "SYNC in SegmentWriter.write",
            "SYNC in Segments.create",
            "SYNC_DIRECTORY in CheckpointFile.write",
            "SYNC_DIRECTORY in LogRecovery.reopen",
            "SYNC_DIRECTORY in Segments.create");

    private static final Logger SPACE_LOG = Logger.getLogger("io.qspace");

    @BeforeAll
    static void silenceTheProvokedErrors() {
        SPACE_LOG.setLevel(Level.OFF);
    }

    @AfterAll
    static void restoreLogging() {
        SPACE_LOG.setLevel(null);
    }

    /** Most histories are short and cut at every I/O point; every fourth is long and cut at a tenth of them. */
    private static int simulate(long seed, Coverage coverage, Predicate<Operation> skippedSyncs) {
        boolean isLong = seed % 4 == 0;
        return new Simulation(seed, isLong ? 0.1 : 1, coverage, skippedSyncs).run(isLong ? 1000 : 100);
    }

    @Test
    @Timeout(value = 3, unit = TimeUnit.HOURS)
    void everyCrashRecoversToAStateThatTheModelAllows() {
        Coverage coverage = new Coverage();
        Long onlySeed = Long.getLong("simulation.seed");
        if (onlySeed != null) {
            assertThat(simulate(onlySeed, coverage, operation -> false)).isPositive();
            return;
        }
        long wanted = Long.getLong("simulation.crashPoints", 10_000);
        long points = 0;
        long seed = 0;
        // Which of the first seeds meets a rare event is luck, so a few more may be needed.
        while (points < wanted || (!coverage.unmet().isEmpty() && points < wanted + 20_000)) {
            points += simulate(++seed, coverage, operation -> false);
        }
        System.out.printf("Recovered from %,d crash points in %,d histories%n", points, seed);
        assertThat(coverage.missing()).as("kinds of record never reached").isEmpty();
        assertThat(coverage.unmet()).as("events never met").isEmpty();
    }

    @Test
    void aSeedReplaysTheSameHistory() {
        assertThat(operationsOf(4)).hasSizeGreaterThan(500).isEqualTo(operationsOf(4));
    }

    @ParameterizedTest
    @FieldSource("KINDS_OF_SYNC")
    void aDiskThatSkipsOneKindOfSyncIsCaught(String kind) {
        assertThatThrownBy(() -> {
                    for (long seed = 1; seed <= 200; seed++) {

                        simulate(
                                seed,
                                new Coverage(),
                                operation -> kindOf(operation).equals(kind));
                    }
                })
                .isInstanceOf(Simulation.Loss.class)
                .hasMessageContaining("-Dsimulation.seed=");
    }

    @Test
    void noKindOfSyncIsLeftOutOfThatList() {
        Set<String> kinds = new TreeSet<>();
        simulate(4, new Coverage(), operation -> kinds.add(kindOf(operation)) && kinds.isEmpty());

        assertThat(kinds).containsExactlyElementsOf(KINDS_OF_SYNC);
    }

    private static List<Operation> operationsOf(long seed) {
        List<Operation> syncs = new ArrayList<>();
        simulate(seed, new Coverage(), operation -> !syncs.add(operation));
        return syncs;
    }

    private static String kindOf(Operation operation) {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().startsWith("io.qspace.internal.")
                                && !frame.getMethodName().matches("sync.*|lambda.*|failOn"))
                        .findFirst())
                .map(frame -> operation.kind() + " in " + frame.getClassName().replaceAll(".*\\.", "") + "."
                        + frame.getMethodName())
                .orElseThrow();
    }
}
