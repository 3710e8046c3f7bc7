package io.qspace.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The reports that a sender wants on its reply queue. Immutable.
 *
 * <pre>{@code
 * Envelope.text(order).replyTo("REPLIES").reports(Reports.none().on(Event.EXPIRY, Data.ALL))
 * }</pre>
 *
 * <p>A report has the type {@link MessageTypes#REPORT}, an id of its own, the message's id as its correlation id, and the
 * message's priority and persistence.
 */
public final class Reports {
    private static final int PASS_CORRELATION_ID = 0x40;
    private static final int PASS_MESSAGE_ID = 0x80;
    private static final int DISCARD = 0x0800_0000;
    private static final int EVENT_BITS = 7;
    private static final Reports NONE = new Reports(0);

    /** What can be reported. Later versions may add more. */
    public enum Event {
        /** The message is on its queue. The report commits with the enqueue. */
        ARRIVAL(8),
        /** The message was dequeued. The report commits with the dequeue. */
        DELIVERY(11),
        /** The message expired unread. */
        EXPIRY(21),
        /** The message could not be delivered. The report's feedback is the reason code. */
        EXCEPTION(24);

        private final int shift;

        Event(int shift) {
            this.shift = shift;
        }
    }

    /** How much of the message's body a report carries. */
    public enum Data {
        /** No body. */
        NONE(1),
        /** The first 100 bytes, or fewer where that would split a character of text. */
        FIRST_100_BYTES(3),
        /** The whole body. */
        ALL(7);

        private final int bits;

        Data(int bits) {
            this.bits = bits;
        }
    }

    private final int flags;

    private Reports(int flags) {
        this.flags = flags;
    }

    /** Asks for no report. */
    public static Reports none() {
        return NONE;
    }

    /** Reads IBM MQ's {@code MQRO_} flags. Those for applications, such as {@code MQRO_PAN}, are simply carried. */
    public static Reports ofFlags(int flags) {
        return flags == 0 ? NONE : new Reports(flags);
    }

    /** Returns these options as IBM MQ's {@code MQRO_} flags. */
    public int flags() {
        return flags;
    }

    /** Asks for a report of an event too. */
    public Reports on(Event event, Data data) {
        int shift = Checks.present(event, "The event").shift;
        return new Reports((flags & ~(EVENT_BITS << shift)) | (Checks.present(data, "The data").bits << shift));
    }

    /** Returns what the report of an event carries, if it is asked for. */
    public Optional<Data> dataOn(Event event) {
        int bits = (flags >>> event.shift) & EVENT_BITS;
        if (bits == 0) {
            return Optional.empty();
        }
        return Optional.of(bits > Data.FIRST_100_BYTES.bits ? Data.ALL : bits > 1 ? Data.FIRST_100_BYTES : Data.NONE);
    }

    /** Gives reports the message's id as their own. */
    public Reports passMessageId() {
        return new Reports(flags | PASS_MESSAGE_ID);
    }

    /** Tells whether reports get the message's id as their own. */
    public boolean passesMessageId() {
        return (flags & PASS_MESSAGE_ID) != 0;
    }

    /** Gives reports the message's correlation id as theirs. */
    public Reports passCorrelationId() {
        return new Reports(flags | PASS_CORRELATION_ID);
    }

    /** Tells whether reports get the message's correlation id as theirs. */
    public boolean passesCorrelationId() {
        return (flags & PASS_CORRELATION_ID) != 0;
    }

    /** Discards the message where it would become a dead letter. Its queue's own error queue still takes it. */
    public Reports discardUndeliverable() {
        return new Reports(flags | DISCARD);
    }

    /** Tells whether the message is discarded where it would become a dead letter. */
    public boolean discardsUndeliverable() {
        return (flags & DISCARD) != 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Reports that && flags == that.flags;
    }

    @Override
    public int hashCode() {
        return flags;
    }

    @Override
    public String toString() {
        return "Reports[0x" + Integer.toHexString(flags) + "]";
    }
}
