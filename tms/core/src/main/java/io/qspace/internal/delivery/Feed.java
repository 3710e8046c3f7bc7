package io.qspace.internal.delivery;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.NativeDefinitions;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.TopicCommand;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Provides the queue that a loop's workers read. Its monitor guards its state.
 *
 * <p>A subscription is held by a link of the feed's own, because workers come and go and drop their links after each
 * failure. Were it theirs, one that is not durable would end in between.
 */
final class Feed implements AutoCloseable {
    private final DeliveryPlan plan;
    private final Supplier<Link> links;

    private @Nullable Link subscriber;
    private @Nullable QueueDefinition subscribed;
    private boolean configured;
    private boolean closed;

    /**
     * What to read.
     *
     * @param queue the name to open, which may be an alias
     * @param exclusive only one session may read it
     */
    record Tap(String queue, boolean exclusive) {}

    Feed(DeliveryPlan plan, Supplier<Link> links) {
        this.plan = plan;
        this.links = links;
    }

    /** Creates the queue or the subscription if need be. */
    synchronized Tap open(SpaceSession session) {
        if (closed) {
            throw new QSpaceException(Reason.CLOSED, plan + " has stopped");
        }
        QueueDefinition local = plan.subscription().map(this::subscribe).orElseGet(() -> find(session));
        // Once only, so that reconnecting does not undo an operator's later change.
        if (!configured) {
            configure(session, local);
            configured = true;
        }
        return new Tap(plan.subscription().isPresent() ? local.name() : plan.source(), isExclusive(session, local));
    }

    /** Leaves the subscription. Harmless when repeated. */
    @Override
    public synchronized void close() {
        closed = true;
        dropSubscriber();
    }

    private QueueDefinition find(SpaceSession session) {
        String name = plan.source();
        return session.administer(configured ? new Command.DescribeQueue(name) : new Command.DeclareQueue(name))
                .definition();
    }

    private QueueDefinition subscribe(TopicCommand.Subscribe request) {
        if (subscribed == null || subscriber == null || !subscriber.session().isUsable()) {
            dropSubscriber();
            subscriber = links.get();
            subscribed = subscriber.session().administer(request).definition();
            // One that is not durable has a new queue now.
            configured &= request.durable();
        }
        return subscribed;
    }

    private void dropSubscriber() {
        if (subscriber != null) {
            subscriber.close();
        }
        subscriber = null;
        subscribed = null;
    }

    /** Alters only what the plan changes, since a {@link QueueDefinition} cannot say all that a script can. */
    private void configure(SpaceSession session, QueueDefinition current) {
        QueueDefinition wanted = plan.settings().apply(current);
        if (!wanted.errorQueue().equals(current.errorQueue())) {
            wanted.errorQueue().map(Command.DeclareQueue::new).ifPresent(session::administer);
        }
        Map<String, String> changes =
                new HashMap<>(NativeDefinitions.create(wanted).attributes());
        changes.entrySet()
                .removeAll(NativeDefinitions.create(current).attributes().entrySet());
        if (!changes.isEmpty()) {
            session.administer(
                    new ObjectCommand.Alter(new Definition(ObjectKind.LOCAL_QUEUE, current.name(), changes), false));
        }
    }

    private static boolean isExclusive(SpaceSession session, QueueDefinition queue) {
        return session.administer(new ObjectCommand.Inquire(ObjectKind.LOCAL_QUEUE, queue.name())).objects().stream()
                .anyMatch(found -> QueueSettings.of(found.definition()).exclusive());
    }
}
