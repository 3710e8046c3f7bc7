package io.qspace.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which messages a dequeue or peek will take. Ids are found through an index, however deep the queue is. */
public final class Match {
    private static final Match ANY = new Match(null, null, null, null);

    private final @Nullable MessageId messageId;
    private final @Nullable String correlationId;
    private final @Nullable String selector;
    private final @Nullable String groupId;

    private Match(
            @Nullable MessageId messageId,
            @Nullable String correlationId,
            @Nullable String selector,
            @Nullable String groupId) {
        this.messageId = messageId;
        this.correlationId = correlationId;
        this.selector = selector;
        this.groupId = groupId;
    }

    /** Matches every message. */
    public static Match any() {
        return ANY;
    }

    /** Matches the message with this id. */
    public static Match messageId(MessageId id) {
        return new Match(Checks.present(id, "The message id"), null, null, null);
    }

    /** Returns the message id asked for. */
    public Optional<MessageId> messageId() {
        return Optional.ofNullable(messageId);
    }

    /** Matches messages with this correlation id. */
    public static Match correlationId(String id) {
        return new Match(null, Checks.text(id, "The correlation id"), null, null);
    }

    /** Matches messages with this binary correlation id. */
    public static Match correlationId(byte[] id) {
        return correlationId(MessageId.textOf(Checks.present(id, "The correlation id")));
    }

    /** Returns the correlation id asked for, as text. */
    public Optional<String> correlationId() {
        return Optional.ofNullable(correlationId);
    }

    /** Matches the messages of this group. */
    public static Match groupId(String id) {
        return new Match(null, null, null, Checks.text(id, "The group id"));
    }

    /** Returns the group asked for. */
    public Optional<String> groupId() {
        return Optional.ofNullable(groupId);
    }

    /**
     * Matches messages for which a Jakarta Messaging selector, such as {@code region = 'EU' AND amount > 100}, is true.
     * It is parsed when first used. A blank one matches every message.
     */
    public static Match selector(String selector) {
        return Checks.present(selector, "The selector").isBlank() ? ANY : new Match(null, null, selector, null);
    }

    /** Returns the selector asked for. */
    public Optional<String> selector() {
        return Optional.ofNullable(selector);
    }

    @Override
    public String toString() {
        if (messageId != null) {
            return "Match[message id " + messageId + "]";
        }
        if (correlationId != null) {
            return "Match[correlation id " + correlationId + "]";
        }
        if (groupId != null) {
            return "Match[group " + groupId + "]";
        }
        return selector != null ? "Match[" + selector + "]" : "Match[any]";
    }
}
