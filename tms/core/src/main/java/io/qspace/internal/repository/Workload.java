package io.qspace.internal.repository;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * IBM MQ's workload algorithm for one queue name. {@link #best} narrows the instances down, and {@link #next} takes turns
 * among those that are left. Thread-safe.
 */
final class Workload {
    /** By channel. */
    private final Map<String, Use> uses = new HashMap<>();

    private long turns;

    private static final class Use {
        long credit;
        long lastTurn;
    }

    /**
     * Steps 1 to 7. Empty only if no instance takes messages.
     *
     * @param arrived the message came over a cluster channel
     */
    static List<Destination> best(List<Destination> instances, boolean arrived, Function<String, Health> health) {
        List<Destination> left =
                instances.stream().filter(Destination::takesPuts).toList();
        left = highest(left, each -> each.isLocal() && (arrived || each.wantsOwnPuts()) ? 1 : 0);
        left = highest(left, each -> each.way().rank());
        left = highest(left, Destination::rank);
        left = highest(left, each -> each.way().suspended() ? 0 : 1);
        left = healthiest(left, health);
        left = highest(left, each -> each.way().netPriority());
        left = highest(left, each -> each.way().priority());
        return highest(left, Destination::priority);
    }

    /**
     * Steps 8 and 9. Each instance earns its weight at every turn, and the richest pays for all: shares are exact, turns
     * are interleaved, and an instance that was away has nothing to catch up on.
     *
     * @param mostInUse CLWLMRUC
     */
    synchronized Destination next(List<Destination> best, long mostInUse) {
        Comparator<Destination> byLastUse = Comparator.comparingLong(each -> useOf(each).lastTurn);
        List<Destination> inUse = best.size() <= mostInUse
                ? best
                : best.stream().sorted(byLastUse.reversed()).limit(mostInUse).toList();
        long earned = 0;
        for (Destination each : inUse) {
            useOf(each).credit += each.way().weight();
            earned += each.way().weight();
        }
        Destination chosen = inUse.stream()
                .max(Comparator.<Destination>comparingLong(each -> useOf(each).credit)
                        .thenComparing(byLastUse.reversed()))
                .orElseThrow();
        useOf(chosen).credit -= earned;
        useOf(chosen).lastTurn = ++turns;
        return chosen;
    }

    private Use useOf(Destination destination) {
        return uses.computeIfAbsent(destination.channel(), any -> new Use());
    }

    private static List<Destination> healthiest(List<Destination> instances, Function<String, Health> health) {
        // Each is asked once, since a channel's state may change meanwhile.
        Map<String, Health> states = new HashMap<>();
        instances.forEach(each -> states.put(each.channel(), health.apply(each.channel())));
        Health top = states.values().stream().max(Comparator.naturalOrder()).orElse(Health.GOOD);
        return instances.stream()
                .filter(each -> states.get(each.channel()) == top)
                .toList();
    }

    private static List<Destination> highest(List<Destination> instances, ToLongFunction<Destination> merit) {
        if (instances.size() < 2) {
            return instances;
        }
        long top = instances.stream().mapToLong(merit).max().orElseThrow();
        return instances.stream().filter(each -> merit.applyAsLong(each) == top).toList();
    }
}
