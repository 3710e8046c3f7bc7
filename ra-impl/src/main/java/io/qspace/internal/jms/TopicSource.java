package io.qspace.internal.jms;

import io.qspace.api.Match;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.TopicCommand;
import io.qspace.internal.selector.Selector;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/** A subscription. Its selector decides what reaches its queue, so its reader takes anything. */
final class TopicSource extends Source {
    private final TopicCommand.Subscribe subscribe;
    private volatile String queue = "";

    /** Refuses a bad topic first, then a bad selector, and then a missing name or client id. */
    TopicSource(
            JmsConnection connection,
            Subscription kind,
            Destination topic,
            @Nullable String name,
            @Nullable String selector,
            boolean noLocal)
            throws JMSException {
        super(topic, Address.of(topic), selector);
        if (!address().isTopic()) {
            throw new InvalidDestinationException(address() + " is a queue; subscribe to a topic");
        }
        if (selector != null) {
            connection.run(() -> Selector.parse(selector));
        }
        subscribe = kind.subscribe(
                address(), connection.getClientID(), name, selector(), noLocal ? connection.origin() : "");
    }

    /** Subscribes again if a container has moved the connection to another link. */
    @Override
    QueueReader open(SpaceSession space, Access access) {
        if (!isHeldBy(space)) {
            String joined = space.administer(subscribe).definition().name();
            queue = joined;
            hold(space, () -> space.administer(new TopicCommand.Leave(joined)));
        }
        return space.openReader(queue, Match.any(), access);
    }

    @Override
    boolean isNoLocal() {
        return !subscribe.notFrom().isEmpty();
    }
}
