package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Replies;
import io.qspace.internal.port.Scope;
import io.qspace.internal.record.LogRecord.Attempted;
import io.qspace.internal.space.Search.Found;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes what a {@link Search} finds into units of work. */
final class LocalReader implements QueueReader {
    private final Engine engine;
    private final Guard guard;
    private final LocalSession session;
    private final Search search;

    private @Nullable Found claimed;
    private @Nullable Dequeued last;

    private record Dequeued(Taken taken, Delivery delivery) {}

    LocalReader(Engine engine, LocalSession session, Search search) {
        this.engine = engine;
        this.guard = engine.guard;
        this.session = session;
        this.search = search;
    }

    @Override
    public Optional<Delivery> get(Scope scope, Duration wait) {
        Unit transaction = guard.call(() -> transactionUnlessClosed(scope)).orElse(null);
        Optional<Found> found = claim(transaction, wait);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Optional<Long> ticket =
                guard.call(() -> search.isClosed() ? Optional.empty() : Optional.of(take(scope, transaction)));
        ticket.ifPresent(engine.journal::await);
        return ticket.map(done -> found.get().delivery());
    }

    @Override
    public Optional<Claim> claim(Duration wait) {
        return claim(null, wait)
                .map(found ->
                        new Claim(found.delivery(), found.entry().attempts().suspect()));
    }

    @Override
    public void accept(Scope scope) {
        engine.journal.await(guard.call(() -> take(scope, null)));
    }

    @Override
    public void release() {
        guard.run(() -> {
            if (claimed != null) {
                engine.state.entries().offer(claimed.entry().slot());
                claimed = null;
            }
        });
    }

    @Override
    public void attempt(boolean alone) {
        engine.journal.flush(guard.call(() -> {
            Taken taken = last == null ? null : last.taken();
            return taken != null && taken.unit.isOpen() && taken.entry.persistent()
                    ? engine.journal.append(new Attempted(taken.entry.id(), alone))
                    : Journal.DONE;
        }));
    }

    @Override
    public void fail(String cause) {
        String bounded = Placement.bounded(cause);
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
            Draft draft = new Draft(addressed, session.principal, engine.clock.millis(), engine.numbers);
            mark(taken -> {
                taken.rejection = draft;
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
            session.forget(this);
        });
    }

    private Optional<Unit> transactionUnlessClosed(Scope scope) {
        return search.isClosed() ? Optional.empty() : Optional.ofNullable(session.transactionFor(scope));
    }

    private Optional<Found> claim(@Nullable Unit transaction, Duration wait) {
        guard.run(() -> {
            release();
            last = null;
        });
        long start = System.nanoTime();
        while (true) {
            Optional<Found> found = search.hold(transaction, wait.minusNanos(System.nanoTime() - start));
            // The reader may have been paused or closed while the body was read.
            if (found.isEmpty() || guard.call(() -> keep(found.get()))) {
                return found;
            }
        }
    }

    private boolean keep(Found found) {
        claimed = found;
        if (!search.takesMessages()) {
            release();
        }
        return search.takesMessages();
    }

    /** Under the lock. Returns a ticket. */
    private long take(Scope scope, @Nullable Unit expected) {
        Found found = claimed;
        if (found == null) {
            throw new QSpaceException(Reason.CLOSED, "The reader has no claim to accept; it may have been closed");
        }
        try {
            session.requireStillIn(expected);
            Unit transaction = session.transactionFor(scope);
            Unit unit = transaction != null ? transaction : engine.units.begin(session.principal);
            unit.requireRoom();
            last = new Dequeued(unit.take(found.entry()), found.delivery());
            claimed = null;
            return transaction != null ? Journal.DONE : engine.units.commit(unit);
        } finally {
            release();
        }
    }

    private void mark(Consumer<Taken> change) {
        guard.run(() -> {
            if (last != null && last.taken().unit.isOpen()) {
                change.accept(last.taken());
            }
        });
    }
}
