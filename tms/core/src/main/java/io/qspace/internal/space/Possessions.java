package io.qspace.internal.space;

import static io.qspace.internal.model.QueueAttributes.DEFTYPE;
import static io.qspace.internal.model.QueueAttributes.LARGEST_BODY_BYTES;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.NativeDefinitions;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes.Origin;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.port.TopicCommand;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The dynamic queues that one session makes, and the subscriptions that it holds. Its temporary ones end with it. */
final class Possessions {
    private static final int UNIQUE_DIGITS = 16;

    private final Engine engine;
    private final String principal;
    private final Set<Long> temporaryQueues = new LinkedHashSet<>();
    private final List<Topics.Hold> subscriptions = new ArrayList<>();
    private boolean closed;

    Possessions(Engine engine, String principal) {
        this.engine = engine;
        this.principal = principal;
    }

    /** Returns the name of a new temporary queue, which has the native API's defaults. */
    String createTemporaryQueue() {
        QueueDefinition settings = QueueDefinition.named(QueueStatus.temporaryName(engine.numbers.next()))
                .maxBodyBytes(LARGEST_BODY_BYTES);
        return revise(revision -> create(NativeDefinitions.create(settings).with(DEFTYPE, Origin.TEMPDYN), revision));
    }

    /** Returns the name of a new queue made from a model. */
    String createDynamicQueue(String model, String pattern) {
        // Numbers are never reused, so no two names that are made this way are the same.
        String unique = HexFormat.of().withUpperCase().toHexDigits(engine.numbers.next(), UNIQUE_DIGITS);
        String name = pattern.endsWith("*") ? pattern.substring(0, pattern.length() - 1) + unique : pattern;
        if (QueueDefinition.named(name).name().startsWith(Catalog.RESERVED_PREFIX)) {
            throw new QSpaceException(
                    Reason.INVALID_NAME,
                    "Names that start with " + Catalog.RESERVED_PREFIX
                            + " belong to the space; give the dynamic queue another");
        }
        return revise(revision -> {
            Definition like =
                    engine.catalog.require(ObjectKind.MODEL_QUEUE, model).definition();
            if (engine.state.definitions().named(ObjectKind.LOCAL_QUEUE, name).isPresent()) {
                throw new QSpaceException(
                        Reason.OBJECT_EXISTS, "Queue " + name + " exists already; end the dynamic queue's name with *");
            }
            Origin origin = like.get(DEFTYPE) == Origin.PERMDYN ? Origin.PERMDYN : Origin.TEMPDYN;
            return create(
                    new Definition(ObjectKind.LOCAL_QUEUE, name, like.heritable()).with(DEFTYPE, origin), revision);
        });
    }

    QueueState deleteTemporaryQueue(String name) {
        return revise(revision -> {
            QueueState queue = engine.catalog.requireLocal(name);
            if (!temporaryQueues.contains(queue.id())) {
                throw new QSpaceException(
                        Reason.QUEUE_IN_USE,
                        "Queue " + name
                                + " is no temporary queue of this connection; delete it through the one that made it");
            }
            // Jakarta Messaging's temporary queues wait for their consumers, and MQ's dynamic ones do not.
            if (QueueStatus.isTemporary(name)
                    && (engine.handles.isOpenForInput(queue)
                            || engine.state.definitions().topics().isSubscribed(name))) {
                throw new QSpaceException(Reason.QUEUE_IN_USE, name + " has consumers; close them first");
            }
            temporaryQueues.remove(queue.id());
            revision.delete(engine.catalog.require(ObjectKind.LOCAL_QUEUE, name));
            return queue;
        });
    }

    /** Returns the name of the subscription's queue. */
    String subscribe(TopicCommand.Subscribe request) {
        return revise(revision -> {
            Topics.Hold hold = engine.topics.subscribe(request, revision);
            subscriptions.add(hold);
            return hold.queue();
        });
    }

    QueueState leave(String name) {
        return revise(revision -> {
            Topics.Hold hold = subscriptions.stream()
                    .filter(each -> each.queue().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new QSpaceException(
                            Reason.UNKNOWN_QUEUE,
                            "This connection holds no subscription with the queue " + name + "; subscribe first"));
            QueueState queue = engine.routes.toQueue(name, null).queue();
            subscriptions.remove(hold);
            engine.topics.leave(hold, revision);
            return queue;
        });
    }

    /** Lets go of everything. Nothing here is durable, so it need not wait its turn in the catalog. Under the lock. */
    void release(boolean forGood) {
        closed = forGood;
        if (engine.guard.isWorking() && !(subscriptions.isEmpty() && temporaryQueues.isEmpty())) {
            Revision revision = new Revision(engine, principal);
            subscriptions.forEach(hold -> engine.topics.leave(hold, revision));
            temporaryQueues.forEach(id -> engine.state.definitions().withId(id).ifPresent(revision::delete));
            revision.append();
        }
        subscriptions.clear();
        temporaryQueues.clear();
    }

    private String create(Definition queue, Revision revision) {
        boolean temporary = queue.get(DEFTYPE) == Origin.TEMPDYN;
        long id = revision.create(queue, !temporary);
        if (temporary) {
            temporaryQueues.removeIf(earlier -> !engine.state.hasQueue(earlier));
            temporaryQueues.add(id);
        }
        return queue.name();
    }

    /** What a closed session came to possess would never end. */
    private <T> T revise(Function<Revision, T> plan) {
        return engine.catalog.revise(principal, revision -> {
            if (closed) {
                throw new QSpaceException(Reason.CLOSED, "The connection is closed; open another");
            }
            return plan.apply(revision);
        });
    }
}
