package io.qspace.api;

import java.time.Instant;

/** The result of an enqueue. */
public final class Receipt {
    private final MessageId id;
    private final Instant enqueuedAt;
    private final boolean duplicate;

    private Receipt(MessageId id, Instant enqueuedAt, boolean duplicate) {
        this.id = Checks.present(id, "The message id");
        this.enqueuedAt = Checks.present(enqueuedAt, "The enqueue time");
        this.duplicate = duplicate;
    }

    /** Returns the receipt for a new message. */
    public static Receipt of(MessageId id, Instant enqueuedAt) {
        return new Receipt(id, enqueuedAt, false);
    }

    /** Returns the receipt for an enqueue that repeated the message {@code original}. */
    public static Receipt duplicateOf(MessageId original, Instant enqueuedAt) {
        return new Receipt(original, enqueuedAt, true);
    }

    /** Returns the id of the new message or, for a duplicate, of the first one. */
    public MessageId id() {
        return id;
    }

    /** Returns the time of this enqueue call, on the space's clock. */
    public Instant enqueuedAt() {
        return enqueuedAt;
    }

    /** Tells whether nothing was added because the {@linkplain Envelope#onlyOnce key} had been used. */
    public boolean isDuplicate() {
        return duplicate;
    }

    @Override
    public String toString() {
        return "Receipt[" + id + (duplicate ? ", duplicate]" : "]");
    }
}
