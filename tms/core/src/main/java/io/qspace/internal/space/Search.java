package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;
import static io.qspace.internal.model.QueueAttributes.GET;
import static java.lang.System.Logger.Level.ERROR;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Gather;
import io.qspace.internal.state.Definitions.Stored;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.Groups;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/**
 * Finds one reader's messages, waiting if need be.
 *
 * <p>A body is read outside the lock. A reader that takes anything holds the entry first and then reads it. A filtering
 * one reads first, so that it hides nothing it will refuse, and may then find that another reader was quicker.
 *
 * <p>Holding an entry gives its group to this search until it next looks for one, or to the transaction that takes it.
 */
final class Search {
    private static final System.Logger LOG = System.getLogger(Search.class.getName());

    private final Engine engine;
    private final LocalSession session;
    private final Route.ToQueue route;
    private final QueueState queue;
    private final Groups groups;
    private final Entries entries;
    private final Filter filter;
    private final Condition wake;

    /** Empty for a browser. */
    private final Optional<Runnable> handle;

    private @Nullable Scan scan;
    private Place browsed = Place.START;
    private boolean paused;
    private boolean closed;

    record Found(Entry entry, Delivery delivery) {}

    /** Under the lock. */
    Search(Engine engine, LocalSession session, Route.ToQueue route, Filter filter, Access access) {
        this.engine = engine;
        this.session = session;
        this.route = route;
        this.queue = route.queue();
        this.groups = queue.ready().groups();
        this.entries = engine.state.entries();
        this.filter = filter;
        this.wake = engine.guard.newCondition();
        engine.catalog.requireAlive(queue);
        this.handle =
                access == Access.BROWSE ? Optional.empty() : Optional.of(engine.handles.open(queue, session, access));
        rescan(!filter.takesAll());
    }

    /** Finds a message and holds its entry. If a transaction is given, its end ends the wait. */
    Optional<Found> hold(@Nullable Unit transaction, Duration wait) {
        long deadline = deadlineAfter(wait);
        boolean holdsFirst = filter.takesAll();
        while (true) {
            Optional<Entry> candidate = engine.guard.call(() -> awaitCandidate(transaction, deadline));
            if (candidate.isEmpty()) {
                return Optional.empty();
            }
            Optional<Found> found = read(candidate.get(), holdsFirst).filter(read -> filter.matches(read.delivery()));
            if (holdsFirst
                    || (found.isPresent()
                            && engine.guard.call(() -> holdIfUnchanged(List.of(candidate.get()), transaction)))) {
                return found;
            }
        }
    }

    /** Like {@link #hold}, for pieces that belong together. */
    List<Found> holdAll(Gather gather, @Nullable Unit transaction, Duration wait) {
        long deadline = deadlineAfter(wait);
        Gathering gathering = new Gathering(
                gather, filter, entry -> read(entry, false), group -> engine.guard.call(() -> readyIn(group)));
        engine.guard.run(() -> rescan(true));
        try {
            while (true) {
                Optional<Entry> candidate = engine.guard.call(() -> awaitCandidate(transaction, deadline));
                List<Found> pieces = candidate.map(gathering::completedBy).orElse(List.of());
                List<Entry> wanted = pieces.stream().map(Found::entry).toList();
                if (candidate.isEmpty()
                        || (!pieces.isEmpty() && engine.guard.call(() -> holdIfUnchanged(wanted, transaction)))) {
                    return pieces;
                }
            }
        } finally {
            engine.guard.run(() -> rescan(!filter.takesAll()));
        }
    }

    Optional<Delivery> browse() {
        while (true) {
            Optional<Entry> candidate = engine.guard.call(this::nextToBrowse);
            Optional<Delivery> found = candidate
                    .flatMap(entry -> read(entry, false))
                    .map(Found::delivery)
                    .filter(filter::matches);
            if (candidate.isEmpty() || found.isPresent()) {
                return found;
            }
        }
    }

    /** Lets other consumers have the group of the message last held, unless a transaction has it. Under the lock. */
    void leaveGroup() {
        groups.takeBack(this);
    }

    boolean consumes(QueueState other) {
        return handle.isPresent() && queue == other;
    }

    Filter filter() {
        return filter;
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
        if (!closed) {
            closed = true;
            engine.readers.close(queue, wake);
            handle.ifPresent(Runnable::run);
            wake.signal();
        }
    }

    private static long deadlineAfter(Duration wait) {
        return System.nanoTime() + Math.min(TimeUnit.NANOSECONDS.convert(wait), Long.MAX_VALUE / 2);
    }

    private void rescan(boolean filtering) {
        scan = filtering ? new Scan(queue, entries, filter) : null;
        if (!closed && handle.isPresent()) {
            engine.readers.open(queue, wake, scan);
        }
    }

    private Optional<Entry> awaitCandidate(@Nullable Unit transaction, long deadline) {
        if (queue.isAuditTrail() || handle.isEmpty()) {
            throw new QSpaceException(
                    Reason.GET_INHIBITED, "Nothing may be removed from " + queue.name() + " by this reader; browse it");
        }
        try {
            while (!closed) {
                requireQueue(transaction);
                int slot = paused || queue.settings().paused() || engine.state.isDeliveryPaused()
                        ? NONE
                        : scan == null
                                ? queue.ready().firstFor(consumer(transaction))
                                : scan.next(consumer(transaction));
                if (slot != NONE) {
                    if (scan == null) {
                        holdWithGroup(slot);
                    }
                    return Optional.of(entries.describe(slot));
                }
                long remaining = deadline - System.nanoTime();
                if (remaining <= 0) {
                    break;
                }
                sleep(transaction != null ? transaction : session.openTransaction(), remaining);
            }
            return Optional.empty();
        } finally {
            engine.readers.passOn(queue);
        }
    }

    /** A claim names no transaction, but may go on with the groups of the one that its session is in. */
    private Object consumer(@Nullable Unit transaction) {
        Unit unit = transaction != null ? transaction : session.openTransaction();
        return unit != null ? unit : this;
    }

    private void holdWithGroup(int slot) {
        groups.giveIfFree(entries.groupOf(slot), this);
        entries.hold(slot);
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
        int slot;
        do {
            slot = filter.candidateAfter(browsed, queue, entries);
            browsed = slot == NONE ? browsed : entries.placeOf(slot);
        } while (slot != NONE && groups.mustWait(slot));
        return slot == NONE ? Optional.empty() : Optional.of(entries.describe(slot));
    }

    private List<Entry> readyIn(int group) {
        Objects.requireNonNull(scan).watch(group);
        List<Entry> ready = new ArrayList<>();
        for (int slot = groups.after(Place.START, group);
                slot != NONE;
                slot = groups.after(entries.placeOf(slot), group)) {
            ready.add(entries.describe(slot));
        }
        return ready;
    }

    /** Also brings the queue up to date, so that what is due is found whether or not the timer has run. */
    private void requireQueue(@Nullable Unit transaction) {
        session.requireStillIn(transaction);
        engine.catalog.requireAlive(queue);
        if (!queue.settings().allowsGets() && !queue.isAuditTrail()) {
            throw inhibited(queue.definition());
        }
        for (Definition step : route.via()) {
            Definition now = engine.state
                    .definitions()
                    .named(step.kind(), step.name())
                    .map(Stored::definition)
                    .orElse(step);
            if (!now.get(GET)) {
                throw inhibited(now);
            }
        }
        entries.advance(engine.clock.millis());
    }

    private static QSpaceException inhibited(Definition queue) {
        return new QSpaceException(
                Reason.GET_INHIBITED,
                "Reads from " + queue.title() + " are inhibited; give it GET(ENABLED), or read later");
    }

    /** If an entry was taken and put back meanwhile, the scan has been told and will meet it again. */
    private boolean holdIfUnchanged(List<Entry> wanted, @Nullable Unit transaction) {
        for (Entry entry : wanted) {
            if (queue.ready().at(entry.place()) != entry.slot()
                    || !entries.describe(entry.slot()).equals(entry)) {
                return false;
            }
            if (!groups.admit(entry.slot(), consumer(transaction))) {
                Optional.ofNullable(scan).ifPresent(filtering -> filtering.revisit(entry.place()));
                return false;
            }
        }
        wanted.forEach(entry -> holdWithGroup(entry.slot()));
        return true;
    }

    private Optional<Found> read(Entry entry, boolean held) {
        try {
            return engine.store.read(entry).map(delivery -> new Found(entry, delivery));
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
        boolean aside = engine.guard.call(() -> {
            boolean holds = held || holdIfUnchanged(List.of(entry), null);
            leaveGroup();
            return holds;
        });
        if (aside) {
            String id = engine.numbers.messageId(entry.id().body()).toString();
            LOG.log(ERROR, "Message " + id + " on queue " + queue.name() + " is damaged and set aside", damage);
        }
    }

    private void tryAgainLater(Entry entry, boolean held) {
        if (held || holdIfUnchanged(List.of(entry), null)) {
            engine.holds.offerUnreadable(entry, engine.clock.millis(), engine.numbers);
            leaveGroup();
        }
    }
}
