package io.qspace.api;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of an {@link Envelope}. Changed only before the envelope's final field publishes it. */
final class EnvelopeFields implements Cloneable {
    byte @Nullable [] body;
    boolean isText;

    @Nullable
    String contentType;

    @Nullable
    String type;

    int priority = 50;
    boolean queuePriority;
    Persistence persistence = Persistence.PERSISTENT;

    @Nullable
    Persistence replyPersistence;

    int messageType;
    int feedback;
    long returnCode;
    Reports reports = Reports.none();
    boolean neverExpires;
    boolean atTop;

    @Nullable
    MessageId before;

    boolean segmentable;
    long segmentOffset = -1;
    boolean lastSegment;

    @Nullable
    String correlationId;

    byte @Nullable [] binaryCorrelationId;

    @Nullable
    String replyTo;

    @Nullable
    String failTo;

    @Nullable
    String idempotencyKey;

    @Nullable
    Instant availableAt;

    @Nullable
    Duration availableAfter;

    @Nullable
    Instant expiresAt;

    @Nullable
    Duration expiresAfter;

    @Nullable
    String groupId;

    int groupSequence;
    boolean lastInGroup;
    Map<String, Object> properties = Map.of();

    EnvelopeFields copy() {
        try {
            return (EnvelopeFields) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
