package io.qspace.internal.space;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.MessageTypes;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.internal.port.Gather;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.QueueReader.Claim;
import io.qspace.internal.port.Replies;
import io.qspace.internal.port.Scope;
import io.qspace.internal.record.LogRecord.Attempted;
import io.qspace.internal.space.Search.Found;
import io.qspace.internal.state.Entry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes what a {@link Search} finds into units of work. */
final class LocalReader implements QueueReader {
    private final Engine engine;
    private final Guard guard;
    private final LocalSession session;
    final Search search;

    private List<Found> claimed = List.of();

    /** The room that copies of the last claim will need. */
    private volatile long copyBytes;

    private @Nullable Dequeued last;
    private @Nullable Dequeued attempted;
    private boolean attemptedAlone;

    private interface Finder {
        List<Found> hold(@Nullable Unit transaction, Duration wait);
    }

    private record Dequeued(Unit unit, Entry entry, Delivery delivery) {}

    LocalReader(Engine engine, LocalSession session, Search search) {
        this.engine = engine;
        this.guard = engine.guard;
        this.session = session;
        this.search = search;
    }

    @Override
    public Optional<Delivery> get(Scope scope, Duration wait) {
        return dequeue(scope, wait, this::holdOne, pieces -> {}).stream().findFirst();
    }

    @Override
    public List<Delivery> getAll(Gather gather, Scope scope, Duration wait) {
        return getAll(gather, scope, wait, pieces -> {});
    }

    @Override
    public List<Delivery> getAll(Gather gather, Scope scope, Duration wait, Consumer<List<Delivery>> check) {
        return dequeue(scope, wait, (transaction, remaining) -> search.holdAll(gather, transaction, remaining), check);
    }

    @Override
    public Optional<Claim> claim(Duration wait) {
        return claim(null, wait, this::holdOne).stream()
                .findFirst()
                .map(found ->
                        new Claim(found.delivery(), found.entry().attempts().suspect()));
    }

    @Override
    public void accept(Scope scope) {
        engine.journal.await(engine.keeper.withRoom(copyBytes, () -> take(scope, null)));
    }

    @Override
    public void release() {
        guard.run(() -> {
            if (!claimed.isEmpty()) {
                claimed.forEach(
                        found -> engine.state.entries().offer(found.entry().slot()));
                claimed = List.of();
                search.leaveGroup();
            }
        });
    }

    @Override
    public void attempt(boolean alone) {
        engine.journal.flush(guard.call(() -> {
            attempted = last;
            attemptedAlone = alone;
            return last != null && last.unit().isOpen() && last.entry().persistent()
                    ? engine.journal.append(new Attempted(last.entry().id(), alone))
                    : Journal.DONE;
        }));
    }

    @Override
    public void fail(String cause) {
        String bounded = Texts.cause(cause);
        mark(taken -> taken.cause = bounded);
    }

    @Override
    public void excuse() {
        mark(taken -> taken.attempts = taken.entry.attempts());
    }

    @Override
    public void reject(Envelope notice) {
        Optional<Delivery> request = guard.call(() -> Optional.ofNullable(last).map(Dequeued::delivery));
        if (request.isPresent()) {
            Envelope addressed = Replies.answering(request.get(), notice);
            Envelope asked = request.get().envelope();
            Taken.Rejection rejection = new Taken.Rejection(
                    notice.isText()
                            ? Texts.cause(UTF_8.decode(notice.body()).toString())
                            : "The service rejected the request",
                    notice.feedback() == 0 ? MessageTypes.ACTION_FAILED : notice.feedback(),
                    asked.failTo()
                            .or(asked::replyTo)
                            .map(queue -> new Consignor(engine, session.principal, null)
                                    .consignOrNote(queue, addressed, null)));
            mark(taken -> {
                taken.rejection = rejection;
                taken.unit.rejected = true;
            });
        }
    }

    @Override
    public Optional<Delivery> browse() {
        return search.browse();
    }

    @Override
    public void pause() {
        guard.run(() -> search.setPaused(true));
    }

    @Override
    public void resume() {
        guard.run(() -> search.setPaused(false));
    }

    @Override
    public void close() {
        guard.run(() -> {
            search.close();
            release();
            search.leaveGroup();
            session.forget(this);
        });
    }

    /** The caller may have died of the message that it was attempting. Under the lock. */
    void noteCrash() {
        if (attempted != null && attempted.unit().isOpen()) {
            attempted.unit().dequeues.mark(attempted.entry()).cutShort(attemptedAlone);
        }
    }

    private Optional<Unit> transactionUnlessClosed(Scope scope) {
        return search.isClosed() ? Optional.empty() : Optional.ofNullable(session.transactionFor(scope));
    }

    private List<Found> holdOne(@Nullable Unit transaction, Duration wait) {
        return search.hold(transaction, wait).map(List::of).orElse(List.of());
    }

    private List<Delivery> dequeue(Scope scope, Duration wait, Finder finder, Consumer<List<Delivery>> check) {
        Unit transaction = guard.call(() -> transactionUnlessClosed(scope)).orElse(null);
        List<Found> found = claim(transaction, wait, finder);
        if (found.isEmpty()) {
            return List.of();
        }
        List<Delivery> pieces = found.stream().map(Found::delivery).toList();
        try {
            check.accept(pieces);
        } catch (RuntimeException refusal) {
            release();
            throw refusal;
        }
        Optional<Long> ticket = engine.keeper.withRoom(
                copyBytes, () -> search.isClosed() ? Optional.empty() : Optional.of(take(scope, transaction)));
        ticket.ifPresent(engine.journal::await);
        return ticket.isEmpty() ? List.of() : pieces;
    }

    private List<Found> claim(@Nullable Unit transaction, Duration wait, Finder finder) {
        guard.run(() -> {
            release();
            search.leaveGroup();
            last = null;
            attempted = null;
        });
        long start = System.nanoTime();
        while (true) {
            List<Found> found = finder.hold(transaction, wait.minusNanos(System.nanoTime() - start));
            // The reader may have been paused or closed while the body was read.
            if (found.isEmpty() || guard.call(() -> keep(found))) {
                makeRoom(found, transaction);
                return found;
            }
        }
    }

    /** For the reports that the dequeue will make. It also measures the copies. */
    private void makeRoom(List<Found> found, @Nullable Unit transaction) {
        try {
            long bytes = 0;
            for (Found each : found) {
                bytes += engine.keeper.bytesFor(each.entry());
                if (each.delivery()
                        .envelope()
                        .reports()
                        .dataOn(Reports.Event.DELIVERY)
                        .isPresent()) {
                    engine.reporter.requireRoom();
                }
            }
            copyBytes = bytes;
        } catch (QSpaceException full) {
            guard.run(() -> {
                release();
                if (transaction != null) {
                    transaction.metFullDisk = true;
                }
            });
            throw full;
        }
    }

    private boolean keep(List<Found> found) {
        claimed = found;
        if (!search.takesMessages()) {
            release();
        }
        return search.takesMessages();
    }

    /** Under the lock. Returns a ticket. */
    private long take(Scope scope, @Nullable Unit expected) {
        if (claimed.isEmpty()) {
            throw new QSpaceException(Reason.CLOSED, "The reader has no claim to accept; it may have been closed");
        }
        try {
            session.requireStillIn(expected);
            engine.catalog.requireAlive(claimed.get(0).entry().queue());
            Unit transaction = session.transactionFor(scope);
            Unit unit = engine.units.joinOrBegin(transaction, session.principal, claimed.size());
            for (Found found : claimed) {
                unit.dequeues.add(found.entry());
                last = new Dequeued(unit, found.entry(), found.delivery());
                if (transaction != null) {
                    found.entry().queue().ready().groups().give(found.entry().group(), transaction);
                }
                if (Keeper.keeps(found.entry().queue())) {
                    engine.keeper.keep(
                            unit, unit.changes, found.entry(), found.delivery(), "was consumed by user " + unit.owner);
                }
                engine.reporter.report(
                        unit, unit.changes, found.delivery(), Reports.Event.DELIVERY, MessageTypes.DELIVERED);
            }
            claimed = List.of();
            return transaction != null ? Journal.DONE : engine.units.commit(unit);
        } finally {
            release();
        }
    }

    private void mark(Consumer<Taken> change) {
        guard.run(() -> {
            if (last != null && last.unit().isOpen()) {
                change.accept(last.unit().dequeues.mark(last.entry()));
            }
        });
    }
}
