package io.qspace.internal.space;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Delivery;
import io.qspace.api.MessageTypes;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.Entry;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Removes expired messages, each together with its report if its sender wants one. */
final class Expiry {
    private static final System.Logger LOG = System.getLogger(Expiry.class.getName());
    private static final Duration FULL_DISK_DELAY = Duration.ofSeconds(1);

    private final Engine engine;

    Expiry(Engine engine) {
        this.engine = engine;
    }

    void remove(long now, int most) {
        List<Entry> expired = engine.guard.call(() -> {
            engine.state.entries().advance(now);
            return engine.state.entries().takeExpired(most);
        });
        List<Entry> unread = new ArrayList<>();
        // One at a time, since each has its body in memory.
        Deque<Entry> reported = new ArrayDeque<>();
        expired.forEach(entry -> (entry.reportsExpiry() || Keeper.keeps(entry.queue()) ? reported : unread).add(entry));
        remove(unread, Optional.empty());
        while (!reported.isEmpty() && (!reported.element().reportsExpiry() || hasRoomForReport())) {
            Entry entry = reported.remove();
            remove(List.of(entry), read(entry));
        }
        if (!reported.isEmpty()) {
            engine.guard.run(() -> {
                IntConsumer postponed = engine.holds.hide(engine.numbers.next(), Times.after(now, FULL_DISK_DELAY));
                reported.forEach(entry -> postponed.accept(entry.slot()));
            });
        }
    }

    private boolean hasRoomForReport() {
        try {
            engine.reporter.requireRoom();
            return true;
        } catch (QSpaceException e) {
            if (e.reason() != Reason.DISK_FULL) {
                throw e;
            }
            return false;
        }
    }

    private void remove(List<Entry> expired, Optional<Delivery> reported) {
        if (expired.isEmpty()) {
            return;
        }
        engine.journal.await(engine.keeper.withRoom(engine.keeper.bytesFor(expired.get(0)), () -> {
            Unit unit = engine.units.begin(engine.identity().name());
            // A replay drops a deleted queue's entries with it, and would find none to take.
            expired.forEach(entry -> unit.changes.add(new Change.Take(
                    entry.id(), entry.persistent() && !entry.queue().isEnding())));
            reported.filter(message -> Keeper.keeps(expired.get(0).queue()))
                    .ifPresent(
                            message -> engine.keeper.keep(unit, unit.changes, expired.get(0), message, "had expired"));
            reported.ifPresent(message ->
                    engine.reporter.report(unit, unit.changes, message, Reports.Event.EXPIRY, MessageTypes.EXPIRED));
            return engine.units.commit(unit);
        }));
    }

    private Optional<Delivery> read(Entry entry) {
        try {
            return engine.store.read(entry);
        } catch (QSpaceException e) {
            LOG.log(
                    WARNING,
                    "A message has expired on queue " + entry.queue().name()
                            + ", and cannot be read for its report or copy",
                    e);
            return Optional.empty();
        }
    }
}
