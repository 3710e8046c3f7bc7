package io.qspace.internal.space;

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
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists, changes and removes queued messages for an operator. Bodies are read outside the lock, and only if needed. */
final class MessageAdministration {
    private final Engine engine;
    private final Entries entries;
    private final String principal;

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
        if (queue.isAuditTrail()) {
            throw new QSpaceException(
                    Reason.GET_INHIBITED, "Nothing in " + queue.name() + " may be changed or removed; browse it");
        }
        Edit edit = command.edit();
        if (edit instanceof MessageCommand.SetPriority set && (set.priority() < 1 || set.priority() > 100)) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "The priority is " + set.priority() + "; use 1 to 100");
        }
        QueueState target = edit instanceof MessageCommand.MoveTo move ? targetOf(move, queue) : queue;
        Iterator<Entry> selected = select(queue, command.selection()).iterator();
        long edited = 0;
        do {
            List<Entry> batch = new ArrayList<>();
            while (selected.hasNext() && batch.size() < MessageCommand.BATCH) {
                batch.add(selected.next());
            }
            edited += edit(batch, queue, target, edit);
        } while (selected.hasNext());
        return new MessageCommand.Edited(edited);
    }

    private long edit(List<Entry> batch, QueueState queue, QueueState target, Edit edit) {
        List<Entry> unchanged = new ArrayList<>();
        engine.journal.await(engine.guard.call(() -> {
            engine.catalog.requireAlive(queue);
            batch.stream()
                    .filter(entry -> entries.isUnheld(entry.slot(), queue)
                            && entries.describe(entry.slot()).equals(entry))
                    .forEach(unchanged::add);
            if (target != queue) {
                engine.placement.requireRoom(target, unchanged.size());
            }
            return unchanged.isEmpty() ? Journal.DONE : commit(unchanged, queue, target, edit);
        }));
        return unchanged.size();
    }

    private long commit(List<Entry> batch, QueueState queue, QueueState target, Edit edit) {
        Unit unit = engine.units.begin(principal);
        // Counted as taken, so that the queue is not deleted before the record is applied.
        queue.tally().take(batch.size());
        unit.afterwards.add(() -> {
            queue.tally().take(-batch.size());
            queue.ready().groups().takeBack(unit);
        });
        for (Entry entry : batch) {
            entries.hold(entry.slot());

            queue.ready().groups().giveIfFree(entry.group(), unit);
            if (target != queue) {
                engine.placement.reserve(unit, unit.changes, target, entry.terms());
            }
            unit.changes.add(
                    edit instanceof MessageCommand.Remove
                            ? new Change.Take(entry.id(), entry.persistent())
                            : new Change.Move(
                                    entry.id(), target.id(), termsAfter(edit, entry.terms()), entry.persistent()));
        }
        String deed = describe(edit, batch.size() + " messages of queue " + queue.name());
        unit.changes.add(engine.audit.put(unit, new Audit.Deed(principal, deed)));
        return engine.units.commit(unit);
    }

    private QueueState targetOf(MessageCommand.MoveTo move, QueueState source) {
        QueueState target = engine.routes.toLocalQueue(move.queue(), null).queue();
        if (target == source || target.isTemporary()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Messages cannot be moved from %s to %s; name another queue, and no temporary one"
                            .formatted(source.name(), target.name()));
        }
        return target;
    }

    private static String describe(Edit edit, String messages) {
        if (edit instanceof MessageCommand.MoveTo move) {
            return "Moved " + messages + " to " + move.queue();
        }
        if (edit instanceof MessageCommand.SetPriority set) {
            return "Gave " + messages + " the priority " + set.priority();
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

    private static Terms termsAfter(Edit edit, Terms terms) {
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
