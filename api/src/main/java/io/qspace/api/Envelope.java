package io.qspace.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A body and the instructions for its delivery. Immutable: each method that takes an argument returns a changed copy.
 *
 * <pre>{@code
 * Envelope.text(order).priority(70).correlationId(id).replyTo("REPLIES").failTo("FAILURES").onlyOnce(id)
 * }</pre>
 *
 * <p>Unless changed, a message is persistent, has priority 50, is available at commit, and expires only if its
 * queue has a default lifetime. Times are kept to the millisecond. A bad argument throws {@link QSpaceException}.
 */
public final class Envelope {
    private static final Set<Class<?>> PROPERTY_TYPES = Set.of(
            String.class, Boolean.class, Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);
    private static final Envelope EMPTY = new Envelope(new EnvelopeFields());

    private final EnvelopeFields fields;

    private Envelope(EnvelopeFields fields) {
        this.fields = fields;
    }

    /** Returns a message with no body. */
    public static Envelope empty() {
        return EMPTY;
    }

    /** Returns a message whose body is text. Jakarta Messaging reads it as a {@code TextMessage}. */
    public static Envelope text(String text) {
        byte[] encoded = Checks.text(text, "The body").getBytes(UTF_8);
        return EMPTY.with(copy -> {
            copy.body = encoded;
            copy.isText = true;
        });
    }

    /** Returns a message whose body is a copy of these bytes. Jakarta Messaging reads it as a {@code BytesMessage}. */
    public static Envelope bytes(byte[] bytes) {
        return bytes(ByteBuffer.wrap(Checks.present(bytes, "The body")));
    }

    /** Returns a message whose body is a copy of the buffer's remaining bytes. The buffer's position is unchanged. */
    public static Envelope bytes(ByteBuffer bytes) {
        byte[] body = new byte[Checks.present(bytes, "The body").remaining()];
        bytes.get(bytes.position(), body);
        return EMPTY.with(copy -> copy.body = body);
    }

    /** Returns a message with these instructions and the body of another. It is no segment, whatever this one is. */
    public Envelope withBodyOf(Envelope other) {
        return with(copy -> {
            copy.body = Checks.present(other, "The other envelope").fields.body;
            copy.isText = other.fields.isText;
            copy.segmentOffset = -1;
            copy.lastSegment = false;
        });
    }

    /** Tells whether there is a body, even one of length zero. */
    public boolean hasBody() {
        return fields.body != null;
    }

    /** Tells whether the body was given as text. */
    public boolean isText() {
        return fields.isText;
    }

    /** Returns a read-only view of the body: UTF-8 if it is text, and empty if there is none. */
    public ByteBuffer body() {
        return ByteBuffer.wrap(fields.body == null ? new byte[0] : fields.body).asReadOnlyBuffer();
    }

    /** Says what the body is, as a media type such as {@code application/json}. */
    public Envelope contentType(String contentType) {
        return with(copy -> copy.contentType = Checks.nonEmptyText(contentType, "The content type"));
    }

    /** Returns the body's media type. */
    public Optional<String> contentType() {
        return Optional.ofNullable(fields.contentType);
    }

    /** Sets the application's own name for this kind of message, which is also its {@code JMSType}. */
    public Envelope type(String type) {
        return with(copy -> copy.type = Checks.text(type, "The type"));
    }

    /** Returns the application's name for this kind of message. */
    public Optional<String> type() {
        return Optional.ofNullable(fields.type);
    }

    /** Sets the priority, from 1 to 100, higher first. Jakarta Messaging's priority {@code p} is {@code 10(p+1)}. */
    public Envelope priority(int priority) {
        return with(copy -> {
            copy.priority = (int) Checks.between(priority, 1, 100, "The priority");
            copy.queuePriority = false;
        });
    }

    /** Returns the priority. */
    public int priority() {
        return fields.priority;
    }

    /** Leaves the priority to the queue's {@code DEFPRTY}. Replaces {@link #priority(int)}. */
    public Envelope queuePriority() {
        return with(copy -> copy.queuePriority = true);
    }

    /** Tells whether the priority of a message not yet enqueued is left to its queue. */
    public boolean hasQueuePriority() {
        return fields.queuePriority;
    }

    /** Lets a restart lose the message, in exchange for not waiting for the disk. */
    public Envelope nonPersistent() {
        return persistence(Persistence.NON_PERSISTENT);
    }

    /** Says whether the message survives a restart. */
    public Envelope persistence(Persistence persistence) {
        return with(copy -> copy.persistence = Checks.present(persistence, "The persistence"));
    }

    /** Returns the persistence, which in a delivered message is never left to the queue. */
    public Persistence persistence() {
        return fields.persistence;
    }

    /** Tells whether the message survives a restart, or may if that is left to its queue. */
    public boolean isPersistent() {
        return fields.persistence != Persistence.NON_PERSISTENT;
    }

    /** Says whether a service's reply to this message, or a notice about it, survives a restart. */
    public Envelope replyPersistence(Persistence persistence) {
        return with(copy -> copy.replyPersistence = Checks.present(persistence, "The reply's persistence"));
    }

    /** Returns the persistence that the sender wants for a reply. Without one, the service chooses. */
    public Optional<Persistence> replyPersistence() {
        return Optional.ofNullable(fields.replyPersistence);
    }

    /** Sets a number for the reader, which the space does not look at: Tuxedo's {@code urcode}. */
    public Envelope returnCode(long code) {
        return with(copy -> copy.returnCode = code);
    }

    /** Returns the user return code, 0 by default. */
    public long returnCode() {
        return fields.returnCode;
    }

    /** Sets one of the {@link MessageTypes}, or a type of the application's own. A request needs a reply queue. */
    public Envelope messageType(int type) {
        return with(copy -> copy.messageType =
                (int) Checks.between(type, 1, MessageTypes.LAST_APPLICATION_VALUE, "The message type"));
    }

    /** Returns the message type. Unless one was set, it is a request if there is a reply queue, and else a datagram. */
    public int messageType() {
        if (fields.messageType != 0) {
            return fields.messageType;
        }
        return fields.replyTo != null ? MessageTypes.REQUEST : MessageTypes.DATAGRAM;
    }

    /** Says what a report reports: see {@link MessageTypes}. */
    public Envelope feedback(int feedback) {
        return with(copy ->
                copy.feedback = (int) Checks.between(feedback, 0, MessageTypes.LAST_APPLICATION_VALUE, "The feedback"));
    }

    /** Returns a report's feedback, or 0. */
    public int feedback() {
        return fields.feedback;
    }

    /** Asks for reports about this message, which needs a reply queue for them. */
    public Envelope reports(Reports reports) {
        return with(copy -> copy.reports = Checks.present(reports, "The reports"));
    }

    /** Returns the reports that the sender wants. */
    public Reports reports() {
        return fields.reports;
    }

    /** Sets the id that replies and notices carry, and that {@link Match#correlationId(String)} finds. */
    public Envelope correlationId(String id) {
        return with(copy -> {
            copy.correlationId = Checks.text(id, "The correlation id");
            copy.binaryCorrelationId = null;
        });
    }

    /** Sets a binary correlation id. As text it reads {@code ID:} and its hexadecimal digits in lower case. */
    public Envelope correlationId(byte[] id) {
        byte[] binary = Checks.present(id, "The correlation id").clone();
        return with(copy -> {
            copy.correlationId = MessageId.textOf(binary);
            copy.binaryCorrelationId = binary;
        });
    }

    /** Returns the correlation id as text, however it was given. */
    public Optional<String> correlationId() {
        return Optional.ofNullable(fields.correlationId);
    }

    /** Returns the correlation id if it was given as bytes. */
    public Optional<byte[]> binaryCorrelationId() {
        return Optional.ofNullable(fields.binaryCorrelationId).map(byte[]::clone);
    }

    /** Names the queue that gets the reply and any reports, in any form that {@link Queues#enqueue} takes. */
    public Envelope replyTo(String queue) {
        return with(copy -> copy.replyTo = Checks.address(queue));
    }

    /** Returns the reply queue. */
    public Optional<String> replyTo() {
        return Optional.ofNullable(fields.replyTo);
    }

    /** Names the queue that gets one notice if this message is rejected or runs out of retries. See {@link Failure}. */
    public Envelope failTo(String queue) {
        return with(copy -> copy.failTo = Checks.address(queue));
    }

    /** Returns the failure queue. */
    public Optional<String> failTo() {
        return Optional.ofNullable(fields.failTo);
    }

    /**
     * Makes a repeated enqueue harmless. Once a message with this key has committed to a queue, enqueues of the same key
     * to that queue add nothing for its {@linkplain QueueDefinition#idempotencyWindow(Duration) window}, even after the
     * message was consumed or the space restarted. A rollback frees the key. The key is not delivered.
     */
    public Envelope onlyOnce(String key) {
        return with(copy -> copy.idempotencyKey = Checks.nonEmptyText(key, "The idempotency key"));
    }

    /** Returns the key given to {@link #onlyOnce}. */
    public Optional<String> idempotencyKey() {
        return Optional.ofNullable(fields.idempotencyKey);
    }

    /** Keeps the message from readers until this time. Replaces {@link #availableAfter(Duration)}. */
    public Envelope availableAt(Instant time) {
        return with(copy -> {
            copy.availableAt = Checks.millis(time, "The availability time");
            copy.availableAfter = null;
        });
    }

    /** Returns the availability time. A delivered message has it whichever way it was given. */
    public Optional<Instant> availableAt() {
        return Optional.ofNullable(fields.availableAt);
    }

    /** Keeps the message from readers for this long after the enqueue call. Replaces {@link #availableAt(Instant)}. */
    public Envelope availableAfter(Duration delay) {
        return with(copy -> {
            copy.availableAfter = Checks.millis(delay, "The delay");
            copy.availableAt = null;
        });
    }

    /** Returns the delay of a message not yet enqueued. */
    public Optional<Duration> availableAfter() {
        return Optional.ofNullable(fields.availableAfter);
    }

    /** Discards the message if it is unread at this time. Replaces {@link #expiresAfter(Duration)}. */
    public Envelope expiresAt(Instant time) {
        return with(copy -> {
            copy.expiresAt = Checks.millis(time, "The expiry time");
            copy.expiresAfter = null;
            copy.neverExpires = false;
        });
    }

    /** Returns the expiry time. A delivered message has it whichever way it was given. */
    public Optional<Instant> expiresAt() {
        return Optional.ofNullable(fields.expiresAt);
    }

    /** Discards the message if it is unread this long after the enqueue call. Replaces {@link #expiresAt(Instant)}. */
    public Envelope expiresAfter(Duration lifetime) {
        return with(copy -> {
            copy.expiresAfter = Checks.millis(lifetime, "The lifetime");
            copy.expiresAt = null;
            copy.neverExpires = false;
        });
    }

    /** Returns the lifetime of a message not yet enqueued. */
    public Optional<Duration> expiresAfter() {
        return Optional.ofNullable(fields.expiresAfter);
    }

    /** Exempts the message from its queue's default lifetime. Replaces any expiry. */
    public Envelope neverExpires() {
        return with(copy -> {
            copy.expiresAt = null;
            copy.expiresAfter = null;
            copy.neverExpires = true;
        });
    }

    /** Tells whether the message is exempt from its queue's default lifetime. */
    public boolean isNeverExpiring() {
        return fields.neverExpires;
    }

    /** Puts the message ahead of all others, on a queue whose {@code OUTORDER} has {@code TOP}. Not delivered. */
    public Envelope atTop() {
        return with(copy -> {
            copy.atTop = true;
            copy.before = null;
        });
    }

    /** Tells whether the message is to go ahead of all others. */
    public boolean isAtTop() {
        return fields.atTop;
    }

    /**
     * Puts the message just ahead of another, on a queue whose {@code OUTORDER} has {@code MSGID}. If that one has gone by
     * the time of the commit, this one goes to the top. Replaces {@link #atTop}. Not delivered.
     */
    public Envelope before(MessageId other) {
        return with(copy -> {
            copy.before = Checks.present(other, "The message id");
            copy.atTop = false;
        });
    }

    /** Returns the message that this one is to go ahead of. */
    public Optional<MessageId> before() {
        return Optional.ofNullable(fields.before);
    }

    /**
     * Puts the message in a group, its {@code JMSXGroupID}. A group is read in order and by one consumer at a time, and
     * while one of its messages waits for a retry, those behind it wait too.
     */
    public Envelope groupId(String id) {
        return with(copy -> copy.groupId = Checks.text(id, "The group id"));
    }

    /** Returns the message's group. */
    public Optional<String> groupId() {
        return Optional.ofNullable(fields.groupId);
    }

    /** Numbers the message within its group, from 1: its {@code JMSXGroupSeq}. */
    public Envelope groupSequence(int sequence) {
        return with(copy -> copy.groupSequence = (int) Checks.between(sequence, 1, Integer.MAX_VALUE, "The sequence"));
    }

    /** Returns the message's number within its group, or 0 if it has none. */
    public int groupSequence() {
        return fields.groupSequence;
    }

    /** Labels the message as the last of its group. */
    public Envelope lastInGroup() {
        return with(copy -> copy.lastInGroup = true);
    }

    /** Tells whether the message is labelled as the last of its group. */
    public boolean isLastInGroup() {
        return fields.lastInGroup;
    }

    /** Lets the space split a body that is too large for its queue into segments: see {@link Queues#dequeueWhole}. */
    public Envelope segmentable() {
        return with(copy -> copy.segmentable = true);
    }

    /** Tells whether the space may split the body. */
    public boolean isSegmentable() {
        return fields.segmentable;
    }

    /** Labels the body as the part, from this byte on, of the message that its group id and sequence name. */
    public Envelope segment(long offset, boolean last) {
        return with(copy -> {
            copy.segmentOffset = Checks.between(offset, 0, Integer.MAX_VALUE, "The segment's offset");
            copy.lastSegment = last;
        });
    }

    /** Returns where the body starts in the whole, if this is a segment. */
    public OptionalLong segmentOffset() {
        return fields.segmentOffset < 0 ? OptionalLong.empty() : OptionalLong.of(fields.segmentOffset);
    }

    /** Tells whether this is a segment that ends its message. */
    public boolean isLastSegment() {
        return fields.lastSegment;
    }

    /** Sets a property that selectors can test: a string, a boolean, a byte, short, int, long, float or double. */
    public Envelope property(String name, Object value) {
        return properties(Collections.singletonMap(name, value));
    }

    /** Sets several properties, as {@link #property} does, and keeps the others. */
    public Envelope properties(Map<String, ?> properties) {
        Map<String, Object> merged = new LinkedHashMap<>(fields.properties);
        Checks.present(properties, "The map of properties")
                .forEach((name, value) ->
                        merged.put(Checks.nonEmptyText(name, "A property's name"), propertyValue(name, value)));
        return with(copy -> copy.properties = Collections.unmodifiableMap(merged));
    }

    /** Returns the properties, unmodifiable, in the order in which they were set. */
    public Map<String, Object> properties() {
        return fields.properties;
    }

    /** Describes the message without its body or properties, which may be confidential. */
    @Override
    public String toString() {
        return "Envelope[%d bytes, priority %d, correlation id %s]"
                .formatted(body().remaining(), fields.priority, correlationId().orElse("none"));
    }

    private Envelope with(Consumer<EnvelopeFields> change) {
        EnvelopeFields copy = fields.copy();
        change.accept(copy);
        return new Envelope(copy);
    }

    private static Object propertyValue(String name, @Nullable Object given) {
        String what = "Property '" + name + "'";
        Object value = Checks.present(given, what);
        if (!PROPERTY_TYPES.contains(value.getClass())) {
            throw Checks.invalid("%s is a %s; use a string, a boolean or a primitive number"
                    .formatted(what, value.getClass().getName()));
        }
        return value instanceof String text ? Checks.text(text, what) : value;
    }
}
