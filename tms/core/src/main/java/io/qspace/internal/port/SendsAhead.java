package io.qspace.internal.port;

import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.QSpaceException;
import io.qspace.api.Receipt;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The space's side of the sends for which a remote caller, or its server, does not wait. A caller may send ahead in a
 * transaction only while the space expects to take its messages, and each is checked like any other when it comes.
 */
public interface SendsAhead {
    /** How long an allowance holds, from when the call that got it was made. */
    Duration LIFETIME = Duration.ofMillis(50);

    /**
     * Leave to send ahead messages like the one that was just taken.
     *
     * @param nextId the first of the consecutive ids that the session has left for such messages
     * @param maxBytes the most that one may have, with its headers
     * @param time by the space's clock
     */
    record Allowance(MessageId nextId, int ids, int maxBytes, Instant time) {}

    record Allowed(Receipt receipt, Optional<Allowance> allowance) {}

    /** A send that lacks only its wait for the disk, which any thread may do by asking for the receipt. */
    record StagedSend(boolean needsDisk, Supplier<Receipt> receipt) {}

    /** Begins a send outside a transaction. */
    StagedSend stagePut(String queue, Envelope envelope);

    /** Tells whether a send is small, and should need no cluster, no new queue and no more disk space. */
    boolean isPrompt(String queue, Envelope envelope);

    /** Enqueues as usual. The ids of the allowance replace those that the session had. */
    Allowed putAndAsk(String queue, Envelope envelope, Scope scope);

    /** Enqueues a message whose sender has been given this receipt already, and renews the allowance if it can. */
    Optional<Allowance> putAhead(String queue, Envelope envelope, Scope scope, Receipt given);

    /** Makes the session's transaction roll back, because it lacks a message that its sender believes it has. */
    void spoil(QSpaceException refusal);
}
