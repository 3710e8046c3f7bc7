package io.qspace.internal.cluster;

import static java.util.stream.Collectors.toSet;

import io.qspace.internal.repository.Knowledge;
import java.time.Duration;
import java.util.Set;

/**
 * Has a space introduce itself again and again, ever more seldom. Its first word may have reached a space that was not
 * yet a full repository, or one that has since been recreated. One thread uses it.
 */
final class Announcer {
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    private final Keeper keeper;
    private final Senders senders;
    private final Knowledge knowledge;
    private Set<String> reachable = Set.of();
    private Duration pause = SHORTEST_PAUSE;
    private long due = System.nanoTime();

    Announcer(Keeper keeper, Senders senders, Knowledge knowledge) {
        this.keeper = keeper;
        this.senders = senders;
        this.knowledge = knowledge;
    }

    /** Announces if that is due, and returns the time until it next is. */
    Duration look() {
        Set<String> before = reachable;
        reachable = knowledge.informants().stream()
                .filter(channel -> !knowledge.healthOf(channel).isDown())
                .collect(toSet());
        if (!before.containsAll(reachable)) {
            pause = SHORTEST_PAUSE;
            due = System.nanoTime();
        }
        if (System.nanoTime() - due >= 0) {
            if (senders.findPartners()) {
                keeper.review();
            }
            keeper.announce();
            due = System.nanoTime() + pause.toNanos();
            pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
        }
        return Duration.ofNanos(due - System.nanoTime()).plusMillis(1);
    }
}
