package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SendsAhead;
import io.qspace.internal.record.MessageIds;
import java.time.Instant;
import java.util.Optional;

/** Gives one session its allowances, and takes what it sends under them. */
final class LocalSendsAhead implements SendsAhead {
    private static final int MAX_BYTES = 16 << 10;

    private static final int MAX_PROMPT_BYTES = 64 << 10;

    /** A queue's oldest message is sought by id, so an id must not be much older than its message. */
    private static final long ID_LIFETIME_MILLIS = 1000;

    /** How far before its arrival a sender may date a message. */
    private static final long LONGEST_JOURNEY_MILLIS = 60_000;

    private final Engine engine;
    private final LocalSession session;
    private final Enqueuer enqueuer;

    private long nextNumber;

    /** 0 while the session has been given no ids. */
    private long numberLimit;

    private long numberedAt;

    LocalSendsAhead(Engine engine, LocalSession session, Enqueuer enqueuer) {
        this.engine = engine;
        this.session = session;
        this.enqueuer = enqueuer;
    }

    @Override
    public StagedSend stagePut(String queue, Envelope envelope) {
        session.requireUsable();
        return enqueuer.stage(queue, envelope);
    }

    @Override
    public boolean isPrompt(String queue, Envelope envelope) {
        Routes routes = engine.routes;
        return envelope.body().remaining() <= MAX_PROMPT_BYTES
                && !engine.room.isRefusing()
                && routes.isPlainQueue(queue)
                && envelope.replyTo().map(routes::isPlainQueue).orElse(true)
                && envelope.failTo().map(routes::isPlainQueue).orElse(true)
                && !engine.guard.call(engine.room::isLow);
    }

    @Override
    public Allowed putAndAsk(String queue, Envelope envelope, Scope scope) {
        session.requireUsable();
        Consignment consignment = enqueuer.consignor().consign(queue, envelope);
        Receipt receipt = enqueuer.put(consignment, scope);
        return new Allowed(receipt, engine.guard.call(() -> {
            if (!isGranted(consignment)) {
                return Optional.empty();
            }
            if (!mayBeUnderWay()) {
                engine.allowances.countHolders(1);
            }
            nextNumber = engine.numbers.next(Allowances.IDS);
            numberLimit = nextNumber + Allowances.IDS;
            numberedAt = engine.clock.millis();
            return Optional.of(allowanceFor(consignment));
        }));
    }

    @Override
    public Optional<Allowance> putAhead(String queue, Envelope envelope, Scope scope, Receipt given) {
        long number = session.whileUsable(() -> useNumber(given, scope));
        long now = engine.clock.millis();
        long time = Math.max(
                now - LONGEST_JOURNEY_MILLIS, Math.min(Times.of(given.enqueuedAt()), now + LIFETIME.toMillis()));
        Consignment consignment = enqueuer.consignor().consignAs(number, time, queue, envelope);
        enqueuer.put(consignment, scope);
        return engine.guard.call(() -> now - numberedAt < ID_LIFETIME_MILLIS && isGranted(consignment)
                ? Optional.of(allowanceFor(consignment))
                : Optional.empty());
    }

    @Override
    public void spoil(QSpaceException refusal) {
        engine.guard.run(() -> {
            Unit transaction = session.openTransaction();
            if (transaction != null && transaction.refusedSend == null) {
                transaction.refusedSend = refusal;
            }
        });
    }

    /** Tells whether messages that their sender believes sent may yet be on their way. Under the lock. */
    boolean mayBeUnderWay() {
        return numberLimit != 0;
    }

    /** Takes back the session's ids. Under the lock. */
    void reset() {
        if (mayBeUnderWay()) {
            engine.allowances.countHolders(-1);
        }
        numberLimit = 0;
    }

    private boolean isGranted(Consignment taken) {
        Unit transaction = session.openTransaction();
        return transaction != null && engine.allowances.grant(taken, transaction);
    }

    private long useNumber(Receipt given, Scope scope) {
        long number = MessageIds.numberIn(given.id());
        if (scope == Scope.AUTO_COMMIT
                || number < nextNumber
                || number >= numberLimit
                || !engine.numbers.messageId(number).equals(given.id())) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "This session has no allowance to send message %s ahead; ask for one".formatted(given.id()));
        }
        nextNumber = number + 1;
        return number;
    }

    private Allowance allowanceFor(Consignment taken) {
        long maxBodyBytes = enqueuer.consignor().maxBodyBytesOn(taken.queues().get(0));
        return new Allowance(
                engine.numbers.messageId(nextNumber),
                (int) (numberLimit - nextNumber),
                (int) Math.min(MAX_BYTES, maxBodyBytes),
                Instant.ofEpochMilli(engine.clock.millis()));
    }
}
