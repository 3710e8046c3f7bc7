package io.qspace.internal.space;

import static io.qspace.internal.model.QueueAttributes.IDEMWIN;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SendsAhead.StagedSend;
import io.qspace.internal.port.Transit;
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
    private volatile Consignor consignor;

    private record Result(Receipt receipt, long ticket) {}

    private record Key(KeyHash hash, Duration window) {}

    Enqueuer(Engine engine, LocalSession session) {
        this.engine = engine;
        this.session = session;
        this.consignor = new Consignor(engine, session.principal, session.creator);
    }

    Receipt put(String address, Envelope envelope, Scope scope) {
        return put(consignor.consign(address, envelope), scope);
    }

    Receipt put(Consignment consignment, Scope scope) {
        return put(consignment, scope, false);
    }

    StagedSend stage(String address, Envelope envelope) {
        Result result = addWithRoom(consignor.consign(address, envelope), Scope.AUTO_COMMIT, false);
        return new StagedSend(result.ticket() != Journal.DONE, () -> finish(result));
    }

    Consignor consignor() {
        return consignor;
    }

    Receipt putOrPark(String address, Envelope envelope, Scope scope) {
        return put(consignor.consignOrNote(address, envelope, null), scope, true);
    }

    Receipt publish(String topic, Envelope envelope, String origin, Scope scope) {
        return put(consignor.publish(topic, envelope, origin), scope, false);
    }

    Receipt send(Transit transit, Envelope envelope, String transmissionQueue, Scope scope) {
        return put(consignor.send(transit, envelope, transmissionQueue), scope, false);
    }

    void keep(Envelope entry) {
        put(consignor.keep(entry), Scope.LOCAL, false);
    }

    /** Makes the session a new sender, which a cluster has bound to nothing. */
    void reset() {
        consignor = new Consignor(engine, session.principal, session.creator);
    }

    private Receipt put(Consignment consignment, Scope scope, boolean orPark) {
        return finish(addWithRoom(consignment, scope, orPark));
    }

    private Result addWithRoom(Consignment consignment, Scope scope, boolean orPark) {
        Key key = keyOf(consignment);
        while (true) {
            Optional<Result> added = engine.guard.call(() -> add(consignment, key, scope, orPark));
            if (added.isPresent()) {
                return added.get();
            }
            makeRoom(consignment.bytesNeeded(), scope);
        }
    }

    private Receipt finish(Result result) {
        if (result.ticket() == Journal.DONE) {
            engine.journal.flushIfLarge();
        }
        engine.journal.await(result.ticket());
        return result.receipt();
    }

    private void makeRoom(int bytes, Scope scope) {
        try {
            engine.room.make(bytes);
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
    private Optional<Result> add(Consignment consignment, @Nullable Key key, Scope scope, boolean orPark) {
        Draft first = consignment.first();
        long time = first.message().enqueuedAt();
        Instant now = Instant.ofEpochMilli(time);
        Unit transaction = session.transactionFor(scope);
        long original = key == null ? 0 : earlierUse(key.hash(), consignment.address(), transaction, time);
        if (original != 0) {
            return Optional.of(new Result(Receipt.duplicateOf(engine.numbers.messageId(original), now), Journal.DONE));
        }
        if (!orPark) {
            engine.placement.admit(consignment);
            for (Consignment copy : consignment.onward()) {
                engine.placement.admit(copy);
            }
        }
        if (!engine.room.admits(consignment.bytesNeeded())) {
            return Optional.empty();
        }
        Unit unit = engine.units.joinOrBegin(
                transaction, session.principal, consignment.drafts().size());
        if (orPark) {
            engine.placement.placeOrPark(unit, unit.changes, consignment, null);
        } else {
            engine.placement.place(unit, unit.changes, consignment, null);
            for (Consignment copy : consignment.onward()) {
                engine.placement.place(unit, unit.changes, copy, null);
            }
        }
        if (!consignment.isPublication()) {
            consignment.queues().forEach(queue -> engine.handles.noteOutput(queue, session));
        }
        if (key != null) {
            engine.pendingKeys.add(
                    unit, new Change.Remember(key.hash(), first.number(), Times.after(time, key.window())));
        }
        long ticket = transaction != null ? Journal.DONE : engine.units.commit(unit);
        return Optional.of(new Result(Receipt.of(first.message().id(), now), ticket));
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

    /** A topic has no id and no window of its own, so its keys are told apart by its name, for the usual time. */
    private static @Nullable Key keyOf(Consignment consignment) {
        String key = consignment.first().envelope().idempotencyKey().orElse(null);
        String topic = consignment.first().message().topic();
        if (key == null || consignment.refusal() != null) {
            return null;
        }
        if (topic != null) {
            return new Key(
                    KeyHash.of(0, topic.length() + ":" + topic + key),
                    Duration.ofMillis(IDEMWIN.read(IDEMWIN.initial())));
        }
        QueueState queue = consignment.queues().get(0);
        Transit transit = consignment.first().message().transit();
        Duration window = Duration.ofMillis(queue.definition().get(IDEMWIN));
        if (transit != null) {
            return new Key(keyFor(transit.cluster().isEmpty() ? transit.destination() : transit.queue(), key), window);
        }
        return new Key(
                Routes.isClustered(queue.definition()) ? keyFor(queue.name(), key) : KeyHash.of(queue.id(), key),
                window);
    }

    /** A transmission queue serves many destinations, and a cluster may send the repeat to another instance. */
    private static KeyHash keyFor(String destination, String key) {
        return KeyHash.of(0, destination.length() + ">" + destination + key);
    }
}
