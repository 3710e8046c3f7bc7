package io.qspace.internal.space;

import static io.qspace.internal.model.QueueAttributes.LARGEST_BODY_BYTES;
import static io.qspace.internal.model.QueueAttributes.MAXMSGL;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.NativeDefinitions;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.state.Definitions;
import io.qspace.internal.state.Definitions.Stored;
import io.qspace.internal.state.QueueState;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds queues, and commits changes to objects. Its monitor keeps two changes from crossing on their way to disk, so each
 * is planned against a state that has the one before.
 */
final class Catalog {
    static final String RESERVED_PREFIX = "SYSTEM.";

    private final Engine engine;
    private final Definitions definitions;

    Catalog(Engine engine) {
        this.engine = engine;
        this.definitions = engine.state.definitions();
    }

    /** Finds a local queue by its own name. Needs no lock. */
    @Nullable
    QueueState find(String name) {
        QueueState queue = definitions.queueNamed(name);
        return queue == null || queue.isEnding() ? null : queue;
    }

    /** Finds an object of exactly this kind. Needs no lock. */
    Stored require(ObjectKind kind, String name) {
        Stored found = definitions
                .named(kind, name)
                .orElseThrow(() -> kind.isQueue()
                        ? unknown(name)
                        : new QSpaceException(
                                Reason.UNKNOWN_OBJECT,
                                "Space %s has no %s %s; check the name's spelling and case"
                                        .formatted(engine.identity().name(), kind.noun(), name)));
        if (found.definition().kind() != kind) {
            throw new QSpaceException(
                    Reason.WRONG_OBJECT_TYPE,
                    "%s is a %s and no %s; use the command for its kind"
                            .formatted(name, found.definition().kind().keyword(), kind.keyword()));
        }
        return found;
    }

    /** Finds a local queue by its own name. Needs no lock. */
    QueueState requireLocal(String name) {
        require(ObjectKind.LOCAL_QUEUE, name);
        QueueState queue = find(name);
        if (queue == null) {
            throw unknown(name);
        }
        return queue;
    }

    /** Creates a queue with the native API's defaults, unless the name is taken or is not one that users may choose. */
    void declare(String name, String who) {
        if (definitions.named(ObjectKind.LOCAL_QUEUE, name).isEmpty() && !name.startsWith(RESERVED_PREFIX)) {
            Definition queue = NativeDefinitions.create(QueueDefinition.named(name));
            revise(who, revision -> {
                if (definitions.named(ObjectKind.LOCAL_QUEUE, name).isEmpty()) {
                    revision.create(queue, true);
                }
                return queue;
            });
        }
    }

    /** Creates a queue, or gives an existing one these settings. */
    void define(QueueDefinition settings, String who) {
        String name = settings.name();
        if (name.startsWith(RESERVED_PREFIX)) {
            throw new QSpaceException(
                    Reason.INVALID_NAME,
                    "Queue %s cannot be defined: names that start with %s belong to the space; choose another"
                            .formatted(name, RESERVED_PREFIX));
        }
        revise(who, revision -> {
            if (definitions.named(ObjectKind.LOCAL_QUEUE, name).isEmpty()) {
                revision.create(NativeDefinitions.create(settings), true);
            } else {
                Stored queue = require(ObjectKind.LOCAL_QUEUE, name);
                revision.alter(queue, NativeDefinitions.apply(settings, queue.definition()));
            }
            // Whoever asks for large bodies should not be stopped by a limit that no one has chosen.
            Stored space = require(ObjectKind.SPACE, "");
            if (!space.definition().has(MAXMSGL)
                    && settings.maxBodyBytes() > space.definition().get(MAXMSGL)) {
                revision.alter(space, space.definition().with(MAXMSGL, (long) LARGEST_BODY_BYTES));
            }
            return settings;
        });
    }

    /** Plans changes under the lock, and commits them unless the plan throws. Returns what the plan does. */
    synchronized <T> T revise(String who, Function<Revision, T> plan) {
        Revision revision = new Revision(engine, who);
        T result = engine.guard.call(() -> {
            engine.guard.requireWorking();
            T planned = plan.apply(revision);
            revision.append();
            return planned;
        });
        revision.await();
        return result;
    }

    QSpaceException unknown(String name) {
        String advice = QueueStatus.isTemporary(name)
                ? "a temporary queue ends with the connection that made it"
                : name.startsWith(RESERVED_PREFIX)
                        ? "names that start with " + RESERVED_PREFIX
                                + " belong to the space; check the spelling, or DEFINE it in MQSC if it is one of IBM MQ's"
                        : "check the name's spelling and case, define the queue, or add autoCreate=true to the URL";
        return new QSpaceException(
                Reason.UNKNOWN_QUEUE,
                "Space %s has no queue %s; %s".formatted(engine.identity().name(), name, advice));
    }

    /** Refuses the use of a queue that was there when it was looked up. */
    void requireAlive(QueueState queue) {
        if (queue.isEnding()) {
            throw Refusals.of(
                    Reason.UNKNOWN_QUEUE,
                    Refusals.QUEUE_DELETED,
                    "Queue " + queue.name() + " has been deleted; use another, or define it again");
        }
    }
}
