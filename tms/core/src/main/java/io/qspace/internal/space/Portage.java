package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.Scope;
import io.qspace.internal.state.Census;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Carries whole messages out of a queue and into one, with their ids, senders, times and failures. */
record Portage(Engine engine, LocalSession session) {
    MessageCommand.MessagePage read(MessageCommand.ReadMessages command) {
        QueueState queue = engine.catalog.requireLocal(command.queue());
        Filter filter = new Filter(command.match());
        List<Delivery> page = new ArrayList<>();
        long bytes = 0;
        long reached = command.after();
        for (Iterator<Census.Row> rows =
                        engine.census().unheldAfter(queue, reached).iterator();
                rows.hasNext(); ) {
            Entry entry = rows.next().entry();
            long size = engine.store.sizeOf(entry);
            boolean full = page.size() >= MessageCommand.PAGE || bytes + size > MessageCommand.PAGE_BYTES;
            // Entries that share a body have one place in the sequence, so no page may end between them.
            if (full && !page.isEmpty() && entry.id().body() != reached) {
                return new MessageCommand.MessagePage(page, Optional.of(reached));
            }
            Optional<Delivery> message = engine.store.read(entry).filter(filter::matches);
            message.ifPresent(found -> page.add(asQueued(found, entry)));
            bytes += message.isPresent() ? size : 0;
            reached = entry.id().body();
        }
        return new MessageCommand.MessagePage(page, Optional.empty());
    }

    MessageCommand.Edited add(MessageCommand.ImportMessages command) {
        QueueState queue = engine.catalog.requireLocal(command.queue());
        Routes.requireOrdinary(queue);
        List<Draft> drafts = new ArrayList<>();
        for (Delivery message : command.messages()) {
            Consignor.requireFits(queue, message.envelope());
            Draft draft = Draft.ofEarlier(message, engine);
            draft.requireHeaderFits();
            drafts.add(draft);
        }
        int bytes = drafts.stream().mapToInt(draft -> draft.record().length).sum();
        while (!engine.guard.call(() -> place(command.messages(), drafts, bytes, queue))) {
            engine.room.make(bytes);
        }
        engine.journal.flushIfLarge();
        return new MessageCommand.Edited(drafts.size());
    }

    /** Parking ends a message's expiry, which its body still tells of. */
    private static Delivery asQueued(Delivery message, Entry entry) {
        return entry.terms().expiresAt() == 0 && message.envelope().expiresAt().isPresent()
                ? message.withEnvelope(message.envelope().neverExpires())
                : message;
    }

    /** Under the lock. False if room must first be made on disk. */
    private boolean place(List<Delivery> messages, List<Draft> drafts, int bytes, QueueState queue) {
        Unit unit = Objects.requireNonNull(session.transactionFor(Scope.LOCAL));
        engine.placement.requireRoom(queue, drafts.size());
        if (!engine.room.admits(bytes)) {
            return false;
        }
        for (int i = 0; i < drafts.size(); i++) {
            engine.placement.placeAsItIs(
                    unit,
                    unit.changes,
                    drafts.get(i),
                    queue,
                    messages.get(i).failure().orElse(null));
        }
        String deed = "Imported " + Wording.messages(drafts.size()) + " into queue " + queue.name();
        unit.changes.add(engine.audit.put(unit, new Audit.Deed(session.principal, deed)));
        return true;
    }
}
