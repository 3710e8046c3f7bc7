package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.record.LogRecord.QueueDefined;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.SpaceState;
import io.qspace.internal.state.SystemQueues;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds, creates and alters queues. Its monitor keeps two changes to one name from crossing on their way to disk. */
final class Catalog {
    private static final String RESERVED_PREFIX = "SYSTEM.";

    private final String spaceName;
    private final Journal journal;
    private final SpaceState state;
    private final Numbers numbers;
    private final Audit audit;

    Catalog(String spaceName, Journal journal, SpaceState state, Numbers numbers, Audit audit) {
        this.spaceName = spaceName;
        this.journal = journal;
        this.state = state;
        this.numbers = numbers;
        this.audit = audit;
    }

    void createSystemQueues() {
        for (QueueDefinition definition : SystemQueues.ALL) {
            if (find(definition.name()) == null) {
                journal.commit(new QueueDefined(numbers.next(), definition));
            }
        }
    }

    QueueState errorQueue() {
        return Objects.requireNonNull(find(QueueDefinition.SPACE_ERROR_QUEUE));
    }

    @Nullable
    QueueState find(@Nullable String name) {
        return name == null ? null : state.queueNamed(name);
    }

    /** Finds a queue, creating it if a creator is given and the name is one that users may choose. */
    @Nullable
    QueueState find(String name, @Nullable String creator) {
        QueueState queue = find(name);
        if (queue != null) {
            return queue;
        }
        QueueDefinition checked = QueueDefinition.named(name);
        return creator != null && !name.startsWith(RESERVED_PREFIX) ? createIfMissing(checked, creator) : null;
    }

    QueueState require(String name, @Nullable String creator) {
        QueueState queue = find(name, creator);
        if (queue == null) {
            throw unknown(name);
        }
        return queue;
    }

    QueueState define(QueueDefinition definition, String who) {
        if (definition.name().startsWith(RESERVED_PREFIX)) {
            throw new QSpaceException(
                    Reason.INVALID_NAME,
                    "Queue %s cannot be defined: names that start with %s belong to the space; choose another"
                            .formatted(definition.name(), RESERVED_PREFIX));
        }
        return write(definition, who);
    }

    /** Under the lock. */
    QueueState createTemporary() {
        long number = numbers.next();
        state.apply(new QueueDefined(number, QueueDefinition.named(QueueStatus.temporaryName(number))));
        return state.queue(number);
    }

    QSpaceException unknown(String name) {
        String advice = QueueStatus.isTemporary(name)
                ? "a temporary queue ends with the connection that made it"
                : name.startsWith(RESERVED_PREFIX)
                        ? "names that start with " + RESERVED_PREFIX + " belong to the space; choose another"
                        : "check the name's spelling and case, define the queue, or add autoCreate=true to the URL";
        return new QSpaceException(
                Reason.UNKNOWN_QUEUE, "Space %s has no queue %s; %s".formatted(spaceName, name, advice));
    }

    private synchronized QueueState createIfMissing(QueueDefinition definition, String who) {
        QueueState queue = find(definition.name());
        return queue != null ? queue : write(definition, who);
    }

    private synchronized QueueState write(QueueDefinition definition, String who) {
        QueueState queue = find(definition.name());
        if (queue == null || !queue.definition().equals(definition)) {
            audit.commit(
                    new QueueDefined(queue == null ? numbers.next() : queue.id(), definition),
                    new Audit.Deed(who, (queue == null ? "Created " : "Altered ") + definition));
        }
        return Objects.requireNonNull(find(definition.name()));
    }
}
