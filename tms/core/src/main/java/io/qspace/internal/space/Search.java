package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;
import static java.lang.System.Logger.Level.ERROR;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds one reader's messages, waiting if need be.
 *
 * <p>A body is read outside the lock. A reader that takes anything holds the entry first and then reads it. A filtering
 * one reads first, so that it hides nothing it will refuse, and may then find that another reader was quicker.
 */
final class Search {
    private static final System.Logger LOG = System.getLogger(Search.class.getName());

    private final Engine engine;
    private final LocalSession session;
    private final QueueState queue;
    private final Entries entries;
    private final Filter filter;
    private final @Nullable Scan scan;
    private final Condition wake;

    private Place browsed = Place.START;
    private boolean paused;
    private boolean closed;

    record Found(Entry entry, Delivery delivery) {}

    /** Under the lock. */
    Search(Engine engine, LocalSession session, QueueState queue, Filter filter) {
        this.engine = engine;
        this.session = session;
        this.queue = queue;
        this.entries = engine.state.entries();
        this.filter = filter;
        this.scan = filter.takesAll() ? null : new Scan(queue, entries, filter);
        this.wake = engine.guard.newCondition();
        engine.readers.open(queue, wake, scan);
    }

    /** Finds a message and holds its entry. If a transaction is given, its end ends the wait. */
    Optional<Found> hold(@Nullable Unit transaction, Duration wait) {
        if (queue.isAuditTrail()) {
            throw new QSpaceException(
                    Reason.GET_INHIBITED, "Nothing may be removed from " + queue.name() + "; browse it");
        }
        long deadline = System.nanoTime() + Math.min(TimeUnit.NANOSECONDS.convert(wait), Long.MAX_VALUE / 2);
        while (true) {
            Optional<Entry> candidate = engine.guard.call(() -> awaitCandidate(transaction, deadline));
            if (candidate.isEmpty()) {
                return Optional.empty();
            }
            Entry entry = candidate.get();
            Optional<Found> found = read(entry, scan == null);
            if (scan == null || (found.isPresent() && engine.guard.call(() -> holdIfUnchanged(entry)))) {
                return found;
            }
        }
    }

    Optional<Delivery> browse() {
        while (true) {
            Optional<Entry> candidate = engine.guard.call(this::nextToBrowse);
            Optional<Found> found = candidate.flatMap(entry -> read(entry, false));
            if (candidate.isEmpty() || found.isPresent()) {
                return found.map(Found::delivery);
            }
        }
    }

    /** Under the lock. */
    void setPaused(boolean paused) {
        this.paused = paused;
        wake.signal();
    }

    /** Under the lock. */
    boolean takesMessages() {
        return !paused && !closed;
    }

    /** Under the lock. */
    boolean isClosed() {
        return closed;
    }

    /** Under the lock. */
    void close() {
        closed = true;
        engine.readers.close(queue, wake);
        wake.signal();
    }

    private Optional<Entry> awaitCandidate(@Nullable Unit transaction, long deadline) {
        try {
            while (!closed) {
                requireQueue(transaction);
                int slot = paused || engine.state.isDeliveryPaused()
                        ? NONE
                        : outsideWaitingGroups(scan == null ? queue::firstReady : scan::next);
                if (slot != NONE) {
                    if (scan == null) {
                        entries.hold(slot);
                    }
                    return Optional.of(entries.describe(slot));
                }
                long remaining = deadline - System.nanoTime();
                if (remaining <= 0) {
                    break;
                }
                sleep(transaction, remaining);
            }
            return Optional.empty();
        } finally {
            engine.readers.passOn(queue);
        }
    }

    private int outsideWaitingGroups(IntSupplier candidates) {
        int slot = candidates.getAsInt();
        while (slot != NONE && entries.deferToGroup(slot)) {
            slot = candidates.getAsInt();
        }
        return slot;
    }

    private void sleep(@Nullable Unit transaction, long nanos) {
        if (paused) {
            engine.readers.passOn(queue);
        }
        engine.readers.setWaiting(queue, wake, scan == null && !paused);
        if (transaction != null) {
            transaction.waiting.add(wake);
        }
        try {
            engine.guard.await(wake, nanos);
        } finally {
            engine.readers.setWaiting(queue, wake, false);
            if (transaction != null) {
                transaction.waiting.remove(wake);
            }
        }
    }

    private Optional<Entry> nextToBrowse() {
        if (closed) {
            return Optional.empty();
        }
        requireQueue(null);
        int slot = outsideWaitingGroups(() -> filter.candidateAfter(browsed, queue, entries));
        if (slot == NONE) {
            return Optional.empty();
        }
        browsed = entries.placeOf(slot);
        return Optional.of(entries.describe(slot));
    }

    /** Also brings the queue up to date, so that what is due is found whether or not the timer has run. */
    private void requireQueue(@Nullable Unit transaction) {
        session.requireStillIn(transaction);
        if (queue.isDeleted()) {
            throw engine.catalog.unknown(queue.name());
        }
        entries.advance(engine.clock.millis());
    }

    /** If the entry was taken and put back meanwhile, the scan has been told and will meet it again. */
    private boolean holdIfUnchanged(Entry entry) {
        int slot = queue.readyAt(entry.place());
        if (slot == NONE || !entries.describe(slot).equals(entry) || entries.deferToGroup(slot)) {
            return false;
        }
        entries.hold(slot);
        return true;
    }

    private Optional<Found> read(Entry entry, boolean held) {
        try {
            return engine.store.read(entry).filter(filter::matches).map(delivery -> new Found(entry, delivery));
        } catch (RuntimeException | Error e) {
            if (e instanceof QSpaceException refusal && refusal.reason() == Reason.DAMAGED) {
                setAside(entry, held, refusal);
            } else {
                engine.guard.run(() -> tryAgainLater(entry, held));
            }
            throw e;
        }
    }

    /** Neither delivered nor dropped: held where it is until a restart, so that the messages behind it flow. */
    private void setAside(Entry entry, boolean held, QSpaceException damage) {
        if (held || engine.guard.call(() -> holdIfUnchanged(entry))) {
            String id = engine.numbers.messageId(entry.id().body()).toString();
            LOG.log(ERROR, "Message " + id + " on queue " + queue.name() + " is damaged and set aside", damage);
        }
    }

    private void tryAgainLater(Entry entry, boolean held) {
        if (held) {
            entries.offer(entry.slot());
        } else if (scan != null) {
            scan.revisit(entry.place());
        }
    }
}
