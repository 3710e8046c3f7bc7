package io.qspace.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A message as its reader gets it: the sender's {@link Envelope} and what the space knows of it. Immutable.
 *
 * <p>A unit test builds one with {@link #of} and the {@code with} methods.
 */
public final class Delivery {
    private static final MessageId NO_ID = MessageId.of(new byte[24]);

    private final String queue;
    private final Envelope envelope;
    private final MessageId id;
    private final Instant enqueuedAt;
    private final String sender;
    private final int deliveryCount;
    private final @Nullable Failure failure;
    private final @Nullable String topic;

    private Delivery(
            String queue,
            Envelope envelope,
            MessageId id,
            Instant enqueuedAt,
            String sender,
            int deliveryCount,
            @Nullable Failure failure,
            @Nullable String topic) {
        this.queue = Checks.present(queue, "The queue");
        this.envelope = Checks.present(envelope, "The envelope");
        this.id = Checks.present(id, "The message id");
        this.enqueuedAt = Checks.present(enqueuedAt, "The enqueue time");
        this.sender = Checks.present(sender, "The sender");
        this.deliveryCount = (int) Checks.between(deliveryCount, 1, Integer.MAX_VALUE, "The delivery count");
        this.failure = failure;
        this.topic = topic;
    }

    /** Returns a first delivery from this queue, with an id of zeros, no sender and the epoch as its time. */
    public static Delivery of(String queue, Envelope envelope) {
        return new Delivery(queue, envelope, NO_ID, Instant.EPOCH, "", 1, null, null);
    }

    /** Returns the queue that the message was read from. */
    public String queue() {
        return queue;
    }

    /** Returns the topic that the message was published to, if it came through a subscription. */
    public Optional<String> topic() {
        return Optional.ofNullable(topic);
    }

    /** Returns the message as it was sent. It can be enqueued again. */
    public Envelope envelope() {
        return envelope;
    }

    /**
     * Returns the body as text; empty if there is none.
     *
     * @throws QSpaceException with {@link Reason#WRONG_BODY_TYPE} if the body is bytes that are not UTF-8
     */
    public String text() {
        if (envelope.isText()) {
            return new String(bytes(), UTF_8);
        }
        try {
            return UTF_8.newDecoder().decode(envelope.body()).toString();
        } catch (CharacterCodingException e) {
            throw new QSpaceException(
                    Reason.WRONG_BODY_TYPE,
                    "The body of message " + id + " is not UTF-8 text; read it with bytes()",
                    e);
        }
    }

    /** Returns a copy of the body: UTF-8 if it is text, and empty if there is none. */
    public byte[] bytes() {
        ByteBuffer body = envelope.body();
        byte[] bytes = new byte[body.remaining()];
        body.get(bytes);
        return bytes;
    }

    /** Returns the envelope's correlation id. */
    public Optional<String> correlationId() {
        return envelope.correlationId();
    }

    /** Returns the id that the space gave the message. */
    public MessageId id() {
        return id;
    }

    /** Returns the time of the enqueue call, on the space's clock. */
    public Instant enqueuedAt() {
        return enqueuedAt;
    }

    /** Returns the principal of the connection that enqueued the message. */
    public String sender() {
        return sender;
    }

    /** Returns 1 for the first delivery from this queue, 2 for the first retry, and so on. */
    public int deliveryCount() {
        return deliveryCount;
    }

    /** Returns what went wrong, if this is a notice or a message on an error queue. */
    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    /** Returns a copy with this envelope. */
    public Delivery withEnvelope(Envelope envelope) {
        return new Delivery(queue, envelope, id, enqueuedAt, sender, deliveryCount, failure, topic);
    }

    /** Returns a copy that was published to this topic. */
    public Delivery withTopic(String topic) {
        return new Delivery(
                queue, envelope, id, enqueuedAt, sender, deliveryCount, failure, Checks.text(topic, "The topic"));
    }

    /** Returns a copy with this id. */
    public Delivery withId(MessageId id) {
        return new Delivery(queue, envelope, id, enqueuedAt, sender, deliveryCount, failure, topic);
    }

    /** Returns a copy with this enqueue time. */
    public Delivery withEnqueuedAt(Instant enqueuedAt) {
        return new Delivery(queue, envelope, id, enqueuedAt, sender, deliveryCount, failure, topic);
    }

    /** Returns a copy with this sender. */
    public Delivery withSender(String sender) {
        return new Delivery(queue, envelope, id, enqueuedAt, sender, deliveryCount, failure, topic);
    }

    /** Returns a copy with this delivery count. */
    public Delivery withDeliveryCount(int deliveryCount) {
        return new Delivery(queue, envelope, id, enqueuedAt, sender, deliveryCount, failure, topic);
    }

    /** Returns a copy that reports this failure. */
    public Delivery withFailure(Failure failure) {
        return new Delivery(
                queue, envelope, id, enqueuedAt, sender, deliveryCount, Checks.present(failure, "The failure"), topic);
    }

    @Override
    public String toString() {
        return "Delivery[%s from %s, delivery %d]".formatted(id, queue, deliveryCount);
    }
}
