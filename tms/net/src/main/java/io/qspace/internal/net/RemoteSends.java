package io.qspace.internal.net;

import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.api.Receipt;
import io.qspace.api.Reports;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SendsAhead;
import io.qspace.internal.port.SendsAhead.Allowance;
import io.qspace.internal.port.SendsAhead.Allowed;
import io.qspace.internal.record.MessageIds;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;

/**
 * A remote session's sends. Those of a busy session's transactions go {@linkplain SendsAhead ahead}, along with a later
 * call, for as long as the space allows it. Thread-safe.
 */
final class RemoteSends {
    /** Sends in quick succession after which a session asks for an allowance. A slower one would gain nothing. */
    static final int BUSY_STREAK = 16;

    private static final long LIFETIME_NANOS = SendsAhead.LIFETIME.toNanos();

    /** The transaction that a send is for. */
    interface Transaction {
        /** Defers the call only if that is sure to reach the server before anything that could end the transaction. */
        Optional<PendingCall<Optional<Allowance>>> sendAhead(Call.PutAhead call, int maxBytes) throws LinkLostException;
    }

    /** All but its size that the space could refuse a plain message for. */
    private record Kind(
            String queue, Optional<String> replyTo, Optional<String> failTo, int messageType, Reports reports) {
        static Kind of(String queue, Envelope envelope) {
            return new Kind(queue, envelope.replyTo(), envelope.failTo(), envelope.messageType(), envelope.reports());
        }
    }

    private record Terms(Allowance allowance, long askedNanos) {}

    private record Renewal(PendingCall<Optional<Allowance>> call, long askedNanos) {}

    private final Circuit circuit;
    private final Map<Kind, Terms> terms = new HashMap<>();
    private final Map<Kind, Renewal> renewals = new HashMap<>();
    private @Nullable MessageId nextId;
    private int idsLeft;
    private int streak;
    private long lastSendNanos = System.nanoTime();

    /** New ids are on their way, and the space will take the old ones no more. */
    private boolean asking;

    RemoteSends(Circuit circuit) {
        this.circuit = circuit;
    }

    Receipt put(String queue, Envelope envelope, Scope scope, Transaction transaction) {
        if (scope != Scope.AUTO_COMMIT && isPlain(envelope)) {
            Optional<Receipt> ahead =
                    circuit.outsideXa(() -> sendAhead(queue, envelope, scope, transaction), Stake.TRANSACTION);
            if (ahead.isPresent()) {
                return ahead.get();
            }
            if (beginAsking()) {
                return putAndAsk(queue, envelope, scope);
            }
        }
        return await(new Call.Put(queue, envelope, scope), scope);
    }

    /** Makes a send that no allowance has reckoned with, and which may use up the room that they count on. */
    Receipt await(Call.Sending call, Scope scope) {
        forgetTerms();
        return circuit.call(call, Stake.of(scope));
    }

    synchronized void reset() {
        forgetTerms();
        idsLeft = 0;
        streak = 0;
    }

    private synchronized void forgetTerms() {
        terms.clear();
        renewals.clear();
    }

    /** A delay counts from the message's date, so that must be by the space's clock. */
    private static boolean isPlain(Envelope envelope) {
        return envelope.persistence() == Persistence.PERSISTENT
                && envelope.idempotencyKey().isEmpty()
                && envelope.availableAfter().isEmpty()
                && !envelope.isAtTop()
                && envelope.before().isEmpty()
                && envelope.segmentOffset().isEmpty();
    }

    private synchronized Optional<Receipt> sendAhead(
            String queue, Envelope envelope, Scope scope, Transaction transaction) throws LinkLostException {
        long now = System.nanoTime();
        streak = now - lastSendNanos < LIFETIME_NANOS ? Math.min(streak + 1, BUSY_STREAK) : 0;
        lastSendNanos = now;
        Kind kind = Kind.of(queue, envelope);
        Terms present = termsFor(kind);
        if (asking
                || nextId == null
                || idsLeft == 0
                || present == null
                || now - present.askedNanos() >= LIFETIME_NANOS
                || envelope.body().remaining() > present.allowance().maxBytes()) {
            return Optional.empty();
        }
        Receipt receipt = Receipt.of(nextId, timeUnder(present.allowance()));
        Optional<PendingCall<Optional<Allowance>>> sent = transaction.sendAhead(
                new Call.PutAhead(queue, envelope, scope, receipt),
                present.allowance().maxBytes());
        if (sent.isEmpty()) {
            return Optional.empty();
        }
        renewals.put(kind, new Renewal(sent.get(), now));
        nextId = MessageIds.after(nextId);
        idsLeft--;
        return Optional.of(receipt);
    }

    /** Takes in the answer to the last such send, if that has come. */
    private @Nullable Terms termsFor(Kind kind) throws LinkLostException {
        Renewal renewal = renewals.get(kind);
        if (renewal != null && renewal.call().answer().isDone()) {
            settle(kind, allowanceIn(renewal.call()), renewal.askedNanos());
        }
        return terms.get(kind);
    }

    private static Optional<Allowance> allowanceIn(PendingCall<Optional<Allowance>> answered) throws LinkLostException {
        try {
            return answered.result();
        } catch (QSpaceException | XAException refusal) {
            // Its transaction rolls back and says why.
            return Optional.empty();
        }
    }

    /** What keeps the space from allowing one kind may hold for all. */
    private void settle(Kind kind, Optional<Allowance> granted, long askedNanos) {
        renewals.remove(kind);
        granted.ifPresentOrElse(allowance -> terms.put(kind, new Terms(allowance, askedNanos)), this::forgetTerms);
    }

    /** By this side's clock, as far as that agrees with the space's. */
    private static Instant timeUnder(Allowance allowance) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Instant latest = allowance.time().plus(SendsAhead.LIFETIME);
        return now.isBefore(allowance.time()) ? allowance.time() : now.isAfter(latest) ? latest : now;
    }

    private synchronized boolean beginAsking() {
        if (asking || streak < BUSY_STREAK) {
            return false;
        }
        asking = true;
        return true;
    }

    private Receipt putAndAsk(String queue, Envelope envelope, Scope scope) {
        long askedNanos = System.nanoTime();
        Optional<Allowance> granted = Optional.empty();
        try {
            Allowed allowed = circuit.call(new Call.PutAndAsk(queue, envelope, scope), Stake.TRANSACTION);
            granted = allowed.allowance();
            return allowed.receipt();
        } finally {
            endAsking(Kind.of(queue, envelope), granted, askedNanos);
        }
    }

    private synchronized void endAsking(Kind kind, Optional<Allowance> granted, long askedNanos) {
        asking = false;
        terms.values().removeIf(earlier -> askedNanos - earlier.askedNanos() >= LIFETIME_NANOS);
        renewals.values().removeIf(earlier -> askedNanos - earlier.askedNanos() >= LIFETIME_NANOS);
        settle(kind, granted, askedNanos);
        granted.ifPresent(allowance -> {
            nextId = allowance.nextId();
            idsLeft = allowance.ids();
        });
    }
}
