package io.qspace.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What happened to a message that could not be processed. A message on an error queue carries one about itself; a
 * notice carries one about the request, along with the request's correlation id.
 */
public final class Failure {
    /** The ways to fail. Later versions may add more. */
    public enum Kind {
        /** The service refused the request and its work was undone. This is final. */
        REJECTED,
        /** The message ran out of retries and waits on an error queue. Someone may yet send it again, so this is not final. */
        PARKED,
        /** A reply, notice, report or trigger could not be added to its queue and went to an error queue instead. */
        UNDELIVERABLE
    }

    private static final int OUT_OF_RETRIES = 2362;

    private final Kind kind;
    private final MessageId messageId;
    private final String origin;
    private final int deliveryCount;
    private final String cause;
    private final int reasonCode;

    private Failure(Kind kind, MessageId messageId, String origin, int deliveryCount, String cause, int reasonCode) {
        this.kind = Checks.present(kind, "The kind");
        this.messageId = Checks.present(messageId, "The message id");
        this.origin = Checks.present(origin, "The origin");
        this.deliveryCount = deliveryCount;
        this.cause = Checks.present(cause, "The cause");
        this.reasonCode = reasonCode;
    }

    /** Builds a failure, as a unit test of code that reads notices would. */
    public static Failure of(Kind kind, MessageId messageId, String origin, int deliveryCount, String cause) {
        return new Failure(
                kind,
                messageId,
                origin,
                deliveryCount,
                cause,
                kind == Kind.PARKED ? OUT_OF_RETRIES : kind == Kind.REJECTED ? MessageTypes.ACTION_FAILED : 0);
    }

    /** Returns how the message failed. */
    public Kind kind() {
        return kind;
    }

    /** Returns the id of the message that failed. */
    public MessageId messageId() {
        return messageId;
    }

    /** Returns the queue that the message was on, or was meant for. */
    public String origin() {
        return origin;
    }

    /** Returns how often the message was delivered from its origin. */
    public int deliveryCount() {
        return deliveryCount;
    }

    /** Returns the last cause in words, such as an exception or the text of a rejection. At most 2,000 characters. */
    public String cause() {
        return cause;
    }

    /**
     * Returns the reason as in IBM MQ's dead-letter header: 2362 when out of retries, the notice's feedback or else 276 when rejected, and otherwise the
     * {@linkplain QSpaceException#reasonCode() code} with which the origin refused the message.
     */
    public int reasonCode() {
        return reasonCode;
    }

    /** Returns a copy with this reason code. */
    public Failure withReasonCode(int code) {
        return new Failure(kind, messageId, origin, deliveryCount, cause, code);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Failure that
                && kind == that.kind
                && messageId.equals(that.messageId)
                && origin.equals(that.origin)
                && deliveryCount == that.deliveryCount
                && cause.equals(that.cause)
                && reasonCode == that.reasonCode;
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, messageId, origin, deliveryCount, cause, reasonCode);
    }

    @Override
    public String toString() {
        return "Failure[%s %s from %s after %d deliveries: %s]"
                .formatted(kind, messageId, origin, deliveryCount, cause);
    }
}
