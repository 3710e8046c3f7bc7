package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Scope;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.KeyHash;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out one session's puts. */
final class Enqueuer {
    private static final Duration KEY_WAIT = Duration.ofSeconds(5);

    private final Engine engine;
    private final LocalSession session;

    private record Result(Receipt receipt, long ticket) {}

    private record Key(KeyHash hash, Duration window) {}

    Enqueuer(Engine engine, LocalSession session) {
        this.engine = engine;
        this.session = session;
    }

    Receipt put(String name, Envelope envelope, Scope scope, boolean orPark) {
        QueueState queue = orPark ? engine.catalog.find(name, session.creator) : requireFitting(name, envelope);
        Draft draft = new Draft(envelope, session.principal, engine.clock.millis(), engine.numbers);
        if (session.creator != null) {
            // Now, because a notice may be sent where there is no session to ask.
            envelope.replyTo().ifPresent(replies -> engine.catalog.find(replies, session.creator));
            envelope.failTo().ifPresent(failures -> engine.catalog.find(failures, session.creator));
        }
        Key key = queue == null ? null : keyOf(envelope, queue);
        while (true) {
            Optional<Result> added = engine.guard.call(() -> add(name, draft, key, scope, orPark));
            if (added.isPresent()) {
                return finish(added.get());
            }
            makeRoom(draft, scope);
        }
    }

    private Receipt finish(Result result) {
        if (result.ticket() == Journal.DONE) {
            engine.journal.flushIfLarge();
        }
        engine.journal.await(result.ticket());
        return result.receipt();
    }

    private QueueState requireFitting(String name, Envelope envelope) {
        QueueState queue = engine.catalog.require(name, session.creator);
        Placement.requireFit(queue, envelope);
        return queue;
    }

    private void makeRoom(Draft draft, Scope scope) {
        try {
            engine.room.make(draft.record.length);
        } catch (QSpaceException full) {
            engine.guard.run(() -> {
                Unit transaction = session.transactionFor(scope);
                if (transaction != null) {
                    transaction.metFullDisk = true;
                }
            });
            throw full;
        }
    }

    /** Under the lock. Empty if room must first be made on disk. */
    private Optional<Result> add(String name, Draft draft, @Nullable Key key, Scope scope, boolean orPark) {
        Instant now = Instant.ofEpochMilli(draft.time);
        Unit transaction = session.transactionFor(scope);
        long original = key == null ? 0 : earlierUse(key.hash(), name, transaction, draft.time);
        if (original != 0) {
            return Optional.of(new Result(Receipt.duplicateOf(engine.numbers.messageId(original), now), Journal.DONE));
        }
        QueueState admitted = orPark ? null : engine.placement.admit(name, draft.envelope);
        if (!engine.room.admits(draft.record.length)) {
            return Optional.empty();
        }

        Unit unit = transaction != null ? transaction : engine.units.begin(session.principal);
        unit.requireRoom();
        unit.changes.add(
                admitted == null
                        ? engine.placement.placeOrPark(unit, draft, name, null)
                        : engine.placement.place(unit, draft, admitted, null));
        if (key != null) {
            long until = Times.after(draft.time, key.window());
            engine.pendingKeys.add(unit, new Change.Remember(key.hash(), draft.number, until));
        }
        long ticket = transaction != null ? Journal.DONE : engine.units.commit(unit);
        return Optional.of(new Result(Receipt.of(draft.id, now), ticket));
    }

    /**
     * Returns the message that used this key, or 0. Another unit's use is waited out: to call this a repeat would lose
     * the message if that unit then rolled back.
     */
    private long earlierUse(KeyHash key, String queue, @Nullable Unit transaction, long now) {
        long deadline = System.nanoTime() + KEY_WAIT.toNanos();
        while (true) {
            PendingKeys.Use use = engine.pendingKeys.useOf(key);
            if (use == null) {
                return engine.state.keys().messageOf(key, now);
            }
            if (use.unit() == transaction) {
                return use.message();
            }
            long remaining = deadline - System.nanoTime();
            if (remaining <= 0) {
                throw new QSpaceException(
                        Reason.KEY_IN_USE,
                        "An unfinished transaction has used this idempotency key on queue " + queue
                                + "; enqueue again once it has ended");
            }
            engine.pendingKeys.awaitRelease(remaining);
            session.requireStillIn(transaction);
        }
    }

    private static @Nullable Key keyOf(Envelope envelope, QueueState queue) {
        return envelope.idempotencyKey()
                .map(key ->
                        new Key(KeyHash.of(queue.id(), key), queue.definition().idempotencyWindow()))
                .orElse(null);
    }
}
