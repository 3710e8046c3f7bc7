package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.log.Log;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.Bodies.Stored;
import io.qspace.internal.state.Entry;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Keeps messages and notes in the log, behind a cache. Non-persistent ones are written too, so no backlog is bounded by
 * the heap; they are simply never waited for, and recovery finds nothing that refers to them.
 */
final class BodyStore {
    private final Guard guard;
    private final Journal journal;
    private final Log log;
    private final Bodies bodies;
    private final BodyCache cache;

    BodyStore(Guard guard, Journal journal, Log log, Bodies bodies, BodyCache cache) {
        this.guard = guard;
        this.journal = journal;
        this.log = log;
        this.bodies = bodies;
        this.cache = cache;
    }

    /** Appends a body, which the unit keeps alive until it finishes. Under the lock. */
    void write(Unit unit, long number, byte[] record) {
        append(number, record);
        unit.bodySlots.add(bodies.retain(number));
        cache.put(number, record);
    }

    /** Reads an entry's message. Empty if another reader has consumed it since, which cannot be if it is held. */
    Optional<Delivery> read(Entry entry) {
        Optional<Delivery> delivery = read(entry.id().body()).map(fields -> deliveryOf(entry, fields));
        if (entry.note() == 0) {
            return delivery;
        }
        return delivery.flatMap(
                message -> read(entry.note()).map(MessageCodec::decodeNote).map(message::withFailure));
    }

    /** Like {@link #read}, but also empty if the message is damaged. For one who only looks. */
    Optional<Delivery> readIfWhole(Entry entry) {
        return unlessDamaged(() -> read(entry));
    }

    Optional<Failure> readNoteIfWhole(Entry entry) {
        return unlessDamaged(() -> read(entry.note()).map(MessageCodec::decodeNote));
    }

    /** Returns the stored size of an entry's message, or 0 if it has gone. */
    long sizeOf(Entry entry) {
        return locate(entry.id().body()).map(Stored::size).orElse(0);
    }

    /** Appends a body again, unless it has been freed, so that its old segment can go. */
    void copyForward(Stored body) throws IOException {
        byte[] record = log.read(body.location(), body.size(), body::matches);
        guard.run(() -> {
            if (body.equals(bodies.find(body.number()))) {
                append(body.number(), record);
            }
        });
        journal.flushIfLarge();
    }

    /** Appends a body that has no user yet, or a copy of one. Under the lock. */
    void append(long number, byte[] record) {
        bodies.place(new Stored(number, journal.appendBody(record).location(), record.length));
    }

    /** Reads a body's record. Empty if it has been freed. */
    Optional<byte[]> readRecord(long number) {
        byte[] cached = cache.get(number);
        if (cached != null) {
            return Optional.of(cached);
        }
        Optional<Stored> body = locate(number);
        while (body.isPresent()) {
            try {
                byte[] record = log.read(body.get().location(), body.get().size(), body.get()::matches);
                cache.put(number, record);
                return Optional.of(record);
            } catch (IOException | QSpaceException e) {
                // The segment may have been reclaimed under us, which is no fault.
                Optional<Stored> now = locate(number);
                if (now.equals(body)) {
                    throw unreadable(e);
                }
                body = now;
            }
        }
        return Optional.empty();
    }

    private static <T> Optional<T> unlessDamaged(Supplier<Optional<T>> reading) {
        try {
            return reading.get();
        } catch (QSpaceException e) {
            if (e.reason() != Reason.DAMAGED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Optional<Fields> read(long number) {
        return readRecord(number).map(Fields::of);
    }

    private Optional<Stored> locate(long number) {
        return guard.call(() -> Optional.ofNullable(bodies.find(number)));
    }

    private QSpaceException unreadable(Exception cause) {
        if (cause instanceof QSpaceException reported) {
            return reported;
        }
        if (log.hasFailed()) {
            guard.fail(cause);
        }
        return new QSpaceException(
                Reason.UNAVAILABLE, "A message cannot be read: " + cause + ". It stays queued; try again", cause);
    }

    private static Delivery deliveryOf(Entry entry, Fields fields) {
        Delivery delivery = MessageCodec.decodeMessage(fields)
                .deliveredFrom(entry.queue().name())
                .withDeliveryCount(entry.attempts().next());
        return entry.edited() ? delivery.withEnvelope(withTerms(delivery.envelope(), entry.terms())) : delivery;
    }

    private static Envelope withTerms(Envelope stored, Change.Terms terms) {
        Envelope envelope = stored.priority(terms.priority());
        envelope =
                terms.availableAt() == 0 ? envelope : envelope.availableAt(Instant.ofEpochMilli(terms.availableAt()));
        return terms.expiresAt() == 0
                ? envelope.neverExpires()
                : envelope.expiresAt(Instant.ofEpochMilli(terms.expiresAt()));
    }
}
