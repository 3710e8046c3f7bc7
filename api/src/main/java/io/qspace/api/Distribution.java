package io.qspace.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of a message at one destination of {@link Queues#enqueueAll}. */
public final class Distribution {
    private final String queue;
    private final @Nullable Receipt receipt;
    private final @Nullable QSpaceException refusal;

    private Distribution(String queue, @Nullable Receipt receipt, @Nullable QSpaceException refusal) {
        this.queue = Checks.present(queue, "The queue");
        this.receipt = receipt;
        this.refusal = refusal;
    }

    /** Returns the result for a destination that took the message. */
    public static Distribution accepted(String queue, Receipt receipt) {
        return new Distribution(queue, Checks.present(receipt, "The receipt"), null);
    }

    /** Returns the result for a destination that did not. */
    public static Distribution refused(String queue, QSpaceException refusal) {
        return new Distribution(queue, null, Checks.present(refusal, "The refusal"));
    }

    /** Returns the destination, as it was given. */
    public String queue() {
        return queue;
    }

    /** Returns the receipt, if the destination took the message. */
    public Optional<Receipt> receipt() {
        return Optional.ofNullable(receipt);
    }

    /** Returns why the destination did not take the message. */
    public Optional<QSpaceException> refusal() {
        return Optional.ofNullable(refusal);
    }

    @Override
    public String toString() {
        return "Distribution[" + queue + ": " + (refusal == null ? receipt : refusal.reason()) + "]";
    }
}
