package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.ConsumerCommand.IntroduceConsumer;
import io.qspace.internal.state.QueueState;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Which sessions use each queue: MQ's open handles. Decides on exclusive input. Runs under the lock. */
final class Handles {
    private final Triggers triggers;
    private final Map<QueueState, Uses> byQueue = new HashMap<>();
    private final Map<LocalSession, Set<QueueState>> bySession = new HashMap<>();

    private static final class Uses {
        final Map<LocalSession, Use> bySession = new HashMap<>();
        int inputSessions;
        int exclusiveSessions;
    }

    private static final class Use {
        int readers;
        int exclusiveReaders;

        /** It has made a call with {@link Access#ONE_CALL}. */
        boolean lingers;

        boolean lingersExclusively;
        boolean writes;
        Optional<IntroduceConsumer> introduction = Optional.empty();

        boolean isInput() {
            return readers > 0 || lingers;
        }

        boolean isExclusive() {
            return exclusiveReaders > 0 || lingersExclusively;
        }
    }

    Handles(Triggers triggers) {
        this.triggers = triggers;
    }

    /** Opens a queue for input, and returns what closes it again. */
    Runnable open(QueueState queue, LocalSession session, Access access) {
        boolean exclusive = access == Access.EXCLUSIVE || queue.settings().exclusive();
        Use own = useOf(queue, session);
        Uses uses = usesOf(queue);
        boolean excluded = uses.exclusiveSessions > (own.isExclusive() ? 1 : 0);
        if (excluded || (exclusive && uses.inputSessions > (own.isInput() ? 1 : 0))) {
            throw new QSpaceException(
                    Reason.QUEUE_IN_USE,
                    "Another connection has queue %s open for input, and %s; try again once that has closed it"
                            .formatted(queue.name(), excluded ? "has it to itself" : "this one wants it to itself"));
        }
        change(queue, own, () -> {
            own.readers++;
            own.exclusiveReaders += exclusive ? 1 : 0;
            own.lingers |= access == Access.ONE_CALL;
            own.lingersExclusively |= access == Access.ONE_CALL && exclusive;
        });
        return () -> change(queue, own, () -> {
            own.readers--;
            own.exclusiveReaders -= exclusive ? 1 : 0;
        });
    }

    void noteOutput(QueueState queue, LocalSession session) {
        useOf(queue, session).writes = true;
    }

    void introduce(QueueState queue, LocalSession session, IntroduceConsumer introduction) {
        useOf(queue, session).introduction = Optional.of(introduction);
    }

    /** Returns the sessions that have a queue open for input, with what each has said of itself. */
    Map<LocalSession, Optional<IntroduceConsumer>> consumersOf(QueueState queue) {
        Uses uses = byQueue.get(queue);
        return uses == null
                ? Map.of()
                : uses.bySession.entrySet().stream()
                        .filter(each -> each.getValue().isInput())
                        .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().introduction));
    }

    /** Forgets a session whose readers are closed. */
    void forget(LocalSession session) {
        Set<QueueState> queues = bySession.remove(session);
        for (QueueState queue : queues == null ? Set.<QueueState>of() : queues) {
            Uses uses = usesOf(queue);
            Use use = Objects.requireNonNull(uses.bySession.remove(session));
            change(queue, use, () -> {
                use.lingers = false;
                use.lingersExclusively = false;
            });
            if (uses.bySession.isEmpty()) {
                byQueue.remove(queue);
            }
        }
    }

    /** Forgets a deleted queue. */
    void forget(QueueState queue) {
        Uses uses = byQueue.remove(queue);
        if (uses != null) {
            uses.bySession
                    .keySet()
                    .forEach(session ->
                            Objects.requireNonNull(bySession.get(session)).remove(queue));
        }
    }

    int inputSessions(QueueState queue) {
        Uses uses = byQueue.get(queue);
        return uses == null ? 0 : uses.inputSessions;
    }

    boolean isOpenForInput(QueueState queue) {
        return sum(queue, use -> use.readers) > 0;
    }

    /** Returns MQ's IPPROCS. */
    long inputs(QueueState queue) {
        return sum(queue, use -> Math.max(use.readers, use.lingers ? 1 : 0));
    }

    /** Returns MQ's OPPROCS: the sessions that have enqueued since they were opened or reset. */
    long outputs(QueueState queue) {
        return sum(queue, use -> use.writes ? 1 : 0);
    }

    /** Throws if a queue has unfinished work or, unless they are to be ignored, readers. */
    void requireIdle(QueueState queue, boolean despiteReaders) {
        if (queue.tally().reserved() + queue.tally().taken() > 0) {
            throw new QSpaceException(
                    Reason.QUEUE_IN_USE,
                    "Queue " + queue.name()
                            + " has messages in an unfinished transaction; try again once that has ended");
        }
        if (!despiteReaders && isOpenForInput(queue)) {
            throw new QSpaceException(Reason.QUEUE_IN_USE, "Queue " + queue.name() + " has readers; close them first");
        }
    }

    private long sum(QueueState queue, ToLongFunction<Use> count) {
        Uses uses = byQueue.get(queue);
        return uses == null
                ? 0
                : uses.bySession.values().stream().mapToLong(count).sum();
    }

    private Uses usesOf(QueueState queue) {
        return byQueue.computeIfAbsent(queue, first -> new Uses());
    }

    private Use useOf(QueueState queue, LocalSession session) {
        return usesOf(queue).bySession.computeIfAbsent(session, first -> {
            bySession.computeIfAbsent(session, any -> new LinkedHashSet<>()).add(queue);
            return new Use();
        });
    }

    private void change(QueueState queue, Use use, Runnable change) {
        Uses uses = byQueue.get(queue);
        if (uses == null) {
            return;
        }
        boolean wasRead = uses.inputSessions > 0;
        count(uses, use, -1);
        change.run();
        count(uses, use, 1);
        if (wasRead != (uses.inputSessions > 0)) {
            triggers.readersChanged(queue, !wasRead);
        }
    }

    private static void count(Uses uses, Use use, int sign) {
        uses.inputSessions += use.isInput() ? sign : 0;
        uses.exclusiveSessions += use.isExclusive() ? sign : 0;
    }
}
