package io.qspace.internal.selector;

import io.qspace.api.Delivery;
import io.qspace.api.MessageId;
import io.qspace.api.QSpaceException;
import java.util.Optional;

/**
 * A parsed Jakarta Messaging selector. Immutable.
 *
 * <p>A selector has at most 65,536 characters and nests at most 64 deep. Evaluation never throws, and takes no longer
 * than the selector's length times the length of the values that it reads.
 */
public final class Selector {
    private final String text;
    private final Expression condition;

    private Selector(String text, Expression condition) {
        this.text = text;
        this.condition = condition;
    }

    /**
     * Parses a selector. A blank one matches every message.
     *
     * @throws QSpaceException with {@code INVALID_SELECTOR}, saying where and what
     */
    public static Selector parse(String text) {
        return new Selector(text, text.isBlank() ? new Expression.Literal(true) : Parser.parse(text));
    }

    /** Tells whether the condition is true, rather than false or unknown. */
    public boolean matches(Delivery message) {
        return Boolean.TRUE.equals(condition.evaluate(message));
    }

    /** Returns the correlation id that every match has. A message with that id must still pass {@link #matches}. */
    public Optional<String> correlationId() {
        return condition.requiredText(MessageFields.CORRELATION_ID);
    }

    /** Returns the id that every match has. The message with that id must still pass {@link #matches}. */
    public Optional<MessageId> messageId() {
        try {
            return condition.requiredText(MessageFields.MESSAGE_ID).map(MessageId::parse);
        } catch (QSpaceException notOneOfOurIds) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
