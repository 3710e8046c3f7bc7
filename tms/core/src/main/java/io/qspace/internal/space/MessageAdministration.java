package io.qspace.internal.space;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.Edit;
import io.qspace.internal.port.MessageCommand.MessageSummary;
import io.qspace.internal.port.MessageCommand.Range;
import io.qspace.internal.port.MessageCommand.Selection;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.Change.Terms;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists, changes and removes queued messages for an operator. Bodies are read outside the lock, and only if needed. */
final class MessageAdministration {
    private final Engine engine;
    private final Entries entries;
    private final String principal;

    /** An entry, and the queue that it will be on. */
    private record Step(Entry entry, QueueState target) {}

    MessageAdministration(Engine engine, String principal) {
        this.engine = engine;
        this.entries = engine.state.entries();
        this.principal = principal;
    }

    MessageCommand.MessageList list(MessageCommand.ListMessages command) {
        QueueState queue = engine.catalog.requireLocal(command.queue());
        return new MessageCommand.MessageList(select(queue, command.selection())
                .skip(Math.max(0, command.skip()))
                .flatMap(entry -> engine.store.read(entry).map(message -> summarize(entry, message)).stream())
                .limit(MessageCommand.PAGE)
                .toList());
    }

    void clear(String name) {
        QueueState queue = engine.catalog.requireLocal(name);
        engine.guard.run(() -> engine.handles.requireIdle(queue, false));
        edit(new MessageCommand.EditMessages(name, Selection.ALL, new MessageCommand.Remove()));
    }

    MessageCommand.Edited edit(MessageCommand.EditMessages command) {
        QueueState queue = engine.catalog.requireLocal(command.queue());
        Iterator<Step> steps = plan(queue, command).iterator();
        long edited = 0;
        do {
            List<Step> batch = new ArrayList<>();
            while (steps.hasNext() && batch.size() < MessageCommand.BATCH) {
                batch.add(steps.next());
            }
            edited += edit(batch, queue, command.edit());
        } while (steps.hasNext());
        return new MessageCommand.Edited(edited);
    }

    MessageCommand.Edited rehearse(MessageCommand.EditMessages command) {
        QueueState queue = engine.catalog.requireLocal(command.queue());
        Map<QueueState, Long> shares = sharesOf(plan(queue, command));
        engine.guard.run(() -> shares.forEach((target, messages) -> {
            // Before the real check, which would raise an event.
            if (target != queue && !target.hasRoomFor(messages)) {
                throw Placement.full(target);
            }
        }));
        engine.guard.run(() -> requireRoom(shares, queue));
        return new MessageCommand.Edited(
                shares.values().stream().mapToLong(Long::longValue).sum());
    }

    private Stream<Step> plan(QueueState queue, MessageCommand.EditMessages command) {
        if (queue.isAuditTrail()) {
            throw new QSpaceException(
                    Reason.GET_INHIBITED, "Nothing in " + queue.name() + " may be changed or removed; browse it");
        }
        Edit edit = command.edit();
        if (edit instanceof MessageCommand.SetPriority set && (set.priority() < 1 || set.priority() > 100)) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "The priority is " + set.priority() + "; use 1 to 100");
        }
        if (edit instanceof MessageCommand.Replay replay) {
            Map<String, QueueState> origins = new HashMap<>();
            replay.origins().forEach(origin -> origins.put(origin, originOf(origin, queue)));
            return select(queue, command.selection())
                    .flatMap(entry -> engine
                            .store
                            .readIfWhole(entry)
                            .flatMap(FailureSurvey::ownFailureOf)
                            .map(failure -> origins.get(failure.origin()))
                            .map(origin -> new Step(entry, origin))
                            .stream());
        }
        if (edit instanceof MessageCommand.Release) {
            return select(queue, command.selection())
                    .filter(entry -> entry.terms().availableAt() > engine.clock.millis())
                    .map(entry -> new Step(entry, queue));
        }
        QueueState target = edit instanceof MessageCommand.MoveTo move ? targetOf(move.queue(), queue) : queue;
        return select(queue, command.selection()).map(entry -> new Step(entry, target));
    }

    private long edit(List<Step> batch, QueueState queue, Edit edit) {
        List<Step> unchanged = new ArrayList<>();
        engine.journal.await(engine.guard.call(() -> {
            engine.catalog.requireAlive(queue);
            batch.stream()
                    .filter(step -> entries.isUnheld(step.entry().slot(), queue)
                            && entries.describe(step.entry().slot()).equals(step.entry()))
                    .forEach(unchanged::add);
            requireRoom(sharesOf(unchanged.stream()), queue);
            return unchanged.isEmpty() ? Journal.DONE : commit(unchanged, queue, edit);
        }));
        return unchanged.size();
    }

    private static Map<QueueState, Long> sharesOf(Stream<Step> steps) {
        return steps.collect(groupingBy(Step::target, LinkedHashMap::new, counting()));
    }

    private void requireRoom(Map<QueueState, Long> shares, QueueState source) {
        shares.forEach((target, messages) -> {
            if (target != source) {
                engine.placement.requireRoom(target, messages.intValue());
            }
        });
    }

    private long commit(List<Step> batch, QueueState queue, Edit edit) {
        Unit unit = engine.units.begin(principal);
        // Counted as taken, so that the queue is not deleted before the record is applied.
        queue.tally().take(batch.size());
        unit.afterwards.add(() -> {
            queue.tally().take(-batch.size());
            queue.ready().groups().takeBack(unit);
        });
        for (Step step : batch) {
            Entry entry = step.entry();
            entries.hold(entry.slot());
            queue.ready().groups().giveIfFree(entry.group(), unit);
            if (step.target() != queue) {
                engine.placement.reserve(unit, unit.changes, step.target(), entry.terms());
            }
            unit.changes.add(
                    edit instanceof MessageCommand.Remove
                            ? new Change.Take(entry.id(), entry.persistent())
                            : new Change.Move(
                                    entry.id(),
                                    step.target().id(),
                                    termsAfter(edit, entry.terms()),
                                    entry.persistent()));
        }
        sharesOf(batch.stream()).forEach((target, messages) -> {
            String deed = describe(edit, Wording.messages(messages) + " of queue " + queue.name(), target);
            unit.changes.add(engine.audit.put(unit, new Audit.Deed(principal, deed)));
        });
        return engine.units.commit(unit);
    }

    private QueueState originOf(String origin, QueueState errorQueue) {
        try {
            QueueState queue = targetOf(origin, errorQueue);
            Routes.requireOrdinary(queue);
            return queue;
        } catch (QSpaceException refusal) {
            throw new QSpaceException(
                    refusal.reason(),
                    "Nothing was replayed, since some messages cannot go back to %s; leave that origin out. %s"
                            .formatted(origin, refusal.getMessage()),
                    refusal);
        }
    }

    private QueueState targetOf(String address, QueueState source) {
        QueueState target = engine.routes.toLocalQueue(address, null).queue();
        if (target == source || target.isTemporary()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Messages cannot be moved from %s to %s; name another queue, and no temporary one"
                            .formatted(source.name(), target.name()));
        }
        return target;
    }

    private static String describe(Edit edit, String messages, QueueState target) {
        if (edit instanceof MessageCommand.Replay) {
            return "Replayed " + messages + " to " + target.name();
        }
        if (edit instanceof MessageCommand.MoveTo move) {
            return "Moved " + messages + " to " + move.queue();
        }
        if (edit instanceof MessageCommand.SetPriority set) {
            return "Gave " + messages + " the priority " + set.priority();
        }
        if (edit instanceof MessageCommand.Release) {
            return "Released " + messages;
        }
        if (edit instanceof MessageCommand.SetAvailability set) {
            return "Made " + messages + " available at " + set.time();
        }
        if (edit instanceof MessageCommand.SetExpiry set) {
            return "Made " + messages
                    + set.time().map(time -> " expire at " + time).orElse(" never expire");
        }
        return "Removed " + messages;
    }

    private Terms termsAfter(Edit edit, Terms terms) {
        if (edit instanceof MessageCommand.Release) {
            return new Terms(terms.priority(), engine.clock.millis(), terms.expiresAt());
        }
        if (edit instanceof MessageCommand.SetPriority set) {
            return new Terms(set.priority(), terms.availableAt(), terms.expiresAt());
        }
        if (edit instanceof MessageCommand.SetAvailability set) {
            return new Terms(terms.priority(), Times.of(set.time()), terms.expiresAt());
        }
        if (edit instanceof MessageCommand.SetExpiry set) {
            return new Terms(
                    terms.priority(),
                    terms.availableAt(),
                    set.time().map(Times::of).orElse(0L));
        }
        return terms;
    }

    private Stream<Entry> select(QueueState queue, Selection selection) {
        Filter filter = new Filter(selection.match());
        boolean needsBody = !filter.takesAll() || !selection.availableAt().equals(Range.ALL);
        int[] slots = engine.guard.call(() -> {
            entries.advance(engine.clock.millis());
            return entries.unheld(queue);
        });
        return Arrays.stream(slots)
                .mapToObj(slot ->
                        engine.guard.call(() -> entries.isUnheld(slot, queue) && filter.isCandidate(slot, entries)
                                ? Optional.of(entries.describe(slot))
                                : Optional.<Entry>empty()))
                .flatMap(Optional::stream)
                .filter(entry -> selection.priority().contains(entry.terms().priority())
                        && selection
                                .expiresAt()
                                .contains(
                                        entry.terms().expiresAt() == 0
                                                ? Times.NEVER
                                                : entry.terms().expiresAt())
                        && selection.persistent().orElse(entry.persistent()) == entry.persistent())
                .filter(entry -> !needsBody
                        || engine.store
                                .read(entry)
                                .filter(message -> filter.matches(message)
                                        && selection
                                                .availableAt()
                                                .contains(availableAt(entry, message)
                                                        .toEpochMilli()))
                                .isPresent());
    }

    private static MessageSummary summarize(Entry entry, Delivery message) {
        return new MessageSummary(
                message.id(),
                message.correlationId(),
                entry.terms().priority(),
                entry.attempts().failed(),
                message.envelope().body().remaining(),
                entry.persistent(),
                availableAt(entry, message),
                Optional.of(entry.terms().expiresAt()).filter(time -> time != 0).map(Instant::ofEpochMilli),
                message.envelope().replyPersistence());
    }

    private static Instant availableAt(Entry entry, Delivery message) {
        long time = entry.terms().availableAt();
        return time != 0
                ? Instant.ofEpochMilli(time)
                : message.envelope().availableAt().orElse(message.enqueuedAt());
    }
}
