package io.qspace.internal.port;

import io.qspace.api.MessageId;
import io.qspace.internal.model.ObjectKind;
import java.util.Optional;

/** The commands that say in words what is going on. They change nothing. */
public sealed interface ExplainCommand extends Command<Explanation> {
    @Override
    default Explanation result(Object value) {
        return (Explanation) value;
    }

    /** Says why a queue's messages, or one of them, are not moving. A remote queue stands for its transmission queue. */
    record ExplainQueue(String queue, Optional<MessageId> message) implements ExplainCommand {}

    /** Says what holds the space's disk. */
    record ExplainSpace() implements ExplainCommand {
        @Override
        public Optional<Right> right() {
            return Right.toDisplay(ObjectKind.SPACE, "");
        }
    }
}
