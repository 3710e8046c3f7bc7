package io.qspace.internal.repository;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.model.ClusterAttributes.Bind;
import io.qspace.internal.model.QueueSettings.Defaults;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
    private final Map<String, Health> healths = new HashMap<>();
    private final Workload workload = new Workload();

    /** In each row the winner is worse by a later step, so the rows also fix the steps' order. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            plain                    | local inhibited
            local                    | channelRank
            channelRank              | local any
            channelRank              | rank
            rank suspended STOPPED   | plain
            STOPPED                  | suspended
            plain                    | CHANGING netPriority
            CHANGING                 | RETRYING netPriority
            RETRYING                 | STOPPED netPriority
            netPriority              | channelPriority
            channelPriority          | priority
            priority                 | heavy
            """)
    void theStepsNarrowInOrder(String winner, String loser) {
        Destination better = instance("A", winner);
        Destination worse = instance("B", loser);

        assertThat(best(false, better, worse)).containsExactly(better);
        assertThat(best(false, worse, better)).containsExactly(better);
    }

    @Test
    void whatCameOverAClusterChannelStays() {
        Destination local = instance("A", "local any");
        Destination remote = instance("B", "plain");

        assertThat(best(false, local, remote)).containsExactly(local, remote);
        assertThat(best(true, local, remote)).containsExactly(local);
    }

    @Test
    void anInstanceThatIsSuspendedAndUnreachableIsBetterThanNone() {
        Destination only = instance("A", "suspended STOPPED");

        assertThat(best(false, only, instance("B", "inhibited"))).containsExactly(only);
        assertThat(best(false, instance("B", "inhibited"))).isEmpty();
    }

    @Test
    void equalsTakeTurns() {
        assertThat(turns(9, 3, instance("A", ""), instance("B", ""), instance("C", "")))
                .isEqualTo("ABCABCABC");
    }

    @Test
    void sharesFollowTheWeights() {
        assertThat(turns(8, 2, instance("A", "heavy"), instance("B", ""))).isEqualTo("ABAAABAA");
    }

    @Test
    void anInstanceThatWasAwayHasNothingToCatchUpOn() {
        turns(1000, 3, instance("A", ""), instance("B", ""));

        assertThat(turns(6, 3, instance("A", ""), instance("B", ""), instance("C", "")))
                .isEqualTo("CABCAB");
    }

    @Test
    void onlyTheMostRecentlyUsedAreUsedIfTheirNumberIsLimited() {
        turns(2, 2, instance("B", ""), instance("C", ""));

        assertThat(turns(6, 2, instance("A", ""), instance("B", ""), instance("C", "")))
                .isEqualTo("BCBCBC");
    }

    private List<Destination> best(boolean arrived, Destination... instances) {
        return Workload.best(List.of(instances), arrived, channel -> healths.getOrDefault(channel, Health.GOOD));
    }

    private String turns(int count, long mostInUse, Destination... instances) {
        return Stream.generate(() -> workload.next(List.of(instances), mostInUse))
                .limit(count)
                .map(chosen -> chosen.way().space())
                .collect(joining());
    }

    private Destination instance(String space, String description) {
        List<String> traits = List.of(description.split(" ", -1));
        String channel = traits.contains("local") ? "" : "TO." + space;
        Stream.of(Health.values())
                .filter(health -> traits.contains(health.name()))
                .forEach(health -> healths.put(channel, health));
        return new Destination(
                new Destination.Way(
                        "C",
                        space,
                        channel,
                        traits.contains("suspended"),
                        traits.contains("channelRank") ? 1 : 0,
                        traits.contains("netPriority") ? 1 : 0,
                        traits.contains("channelPriority") ? 1 : 0,
                        traits.contains("heavy") ? 75 : 25),
                false,
                !traits.contains("inhibited"),
                traits.contains("rank") ? 1 : 0,
                traits.contains("priority") ? 1 : 0,
                !traits.contains("any"),
                Bind.NOTFIXED,
                new Defaults(true, 50));
    }
}
