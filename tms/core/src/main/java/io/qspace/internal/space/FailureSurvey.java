package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.Failure;
import io.qspace.internal.port.Address;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.FailureGroup;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.record.MessageIds;
import io.qspace.internal.selector.MessageFields;
import io.qspace.internal.state.Census;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Sums up parked messages by where they came from and why they failed. */
record FailureSurvey(Engine engine) {
    /** An explanation reads no more notes than this, however many messages are parked. */
    private static final int MOST_NOTES = 10_000;

    private record Key(String origin, Failure.Kind kind, String pattern) {}

    /** A notice carries a failure too, but about another message; and one that is back at its origin starts afresh. */
    static Optional<Failure> ownFailureOf(Delivery message) {
        return message.failure()
                .filter(note -> note.messageId().equals(message.id()) && !isAt(note.origin(), message.queue()));
    }

    /** A dead letter's origin is the address that its sender gave, which may be a URI. */
    private static boolean isAt(String origin, String queue) {
        Address address = Address.parse(origin);
        return !address.isTopic() && address.name().equals(queue);
    }

    MessageCommand.Failures list(MessageCommand.ListFailures command) {
        QueueState queue = engine.catalog.requireLocal(command.queue());
        Filter filter = new Filter(command.match());
        Map<Key, FailureGroup> groups = new LinkedHashMap<>();
        long others = 0;
        for (Iterator<Census.Row> rows = engine.census().unheldAfter(queue, 0).iterator(); rows.hasNext(); ) {
            Optional<Delivery> message = engine.store.readIfWhole(rows.next().entry());
            if (message.map(filter::matches).orElse(true)) {
                Optional<FailureGroup> one = message.flatMap(FailureSurvey::groupOf);
                one.ifPresent(group -> groups.merge(
                        new Key(group.origin(), group.kind(), group.pattern()), group, FailureSurvey::sum));
                others += one.isEmpty() ? 1 : 0;
            }
        }
        return new MessageCommand.Failures(
                groups.values().stream()
                        .sorted(Comparator.comparing(FailureGroup::origin)
                                .thenComparing(Comparator.comparingLong(FailureGroup::messages)
                                        .reversed()))
                        .toList(),
                others);
    }

    /** Tells of a queue's messages that have gone to error queues. It reads their notes, and not their bodies. */
    List<Finding> parkedFrom(QueueState origin, Census census) {
        Map<String, Long> counts = new TreeMap<>();
        Map<String, String> causes = new HashMap<>();
        List<Entry> noted = census.withNote()
                .map(Census.Row::entry)
                .filter(entry -> entry.queue() != origin)
                .limit(MOST_NOTES)
                .toList();
        for (Entry entry : noted) {
            engine.store
                    .readNoteIfWhole(entry)
                    .filter(note -> note.origin().equals(origin.name()) && mayBeAbout(entry, note))
                    .ifPresent(note -> {
                        counts.merge(entry.queue().name(), 1L, Long::sum);
                        causes.put(entry.queue().name(), note.cause());
                    });
        }
        List<Finding> findings = new ArrayList<>();
        counts.forEach((queue, count) -> findings.add(Finding.of(
                Cause.PARKED,
                count,
                "Queue %s holds %s%s that failed here. One cause: %s"
                        .formatted(
                                queue,
                                noted.size() < MOST_NOTES ? "" : "at least ",
                                Wording.messages(count),
                                causes.get(queue)),
                Remedy.of("See all the causes", "errors", queue),
                Remedy.of("Once they are mended, send back", "replay", queue, "--origin", origin.name()))));
        return findings;
    }

    private boolean mayBeAbout(Entry entry, Failure note) {
        return MessageIds.numberIn(note.messageId()) == entry.id().body()
                || engine.store
                        .readIfWhole(entry)
                        .flatMap(FailureSurvey::ownFailureOf)
                        .isPresent();
    }

    private static Optional<FailureGroup> groupOf(Delivery message) {
        return ownFailureOf(message)
                .map(failure -> new FailureGroup(
                        failure.origin(),
                        failure.kind(),
                        MessageFields.patternOf(failure),
                        failure.cause(),
                        1,
                        message.enqueuedAt()));
    }

    private static FailureGroup sum(FailureGroup earlier, FailureGroup later) {
        return new FailureGroup(
                later.origin(),
                later.kind(),
                later.pattern(),
                later.cause(),
                earlier.messages() + later.messages(),
                Collections.min(List.of(earlier.oldest(), later.oldest())));
    }
}
