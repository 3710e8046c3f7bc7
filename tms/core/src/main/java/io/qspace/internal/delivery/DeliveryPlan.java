package io.qspace.internal.delivery;

import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.TopicCommand;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What a delivery loop reads, and for whom.
 *
 * @param consumer what the log calls the application code
 * @param source the queue or, with a subscription, the topic
 * @param concurrency the most deliveries in flight at once
 * @param settings the consumer's changes to the definition of its queue, or of its subscription's
 */
public record DeliveryPlan(
        String consumer,
        Role role,
        String source,
        Optional<TopicCommand.Subscribe> subscription,
        Match match,
        int concurrency,
        UnaryOperator<QueueDefinition> settings) {

    public enum Role {
        /** Consumes messages. */
        LISTENER,
        /** Answers them. */
        SERVICE
    }

    /** Plans to read a queue. */
    public DeliveryPlan(
            String consumer,
            Role role,
            String queue,
            Match match,
            int concurrency,
            UnaryOperator<QueueDefinition> settings) {
        this(consumer, role, queue, Optional.empty(), match, concurrency, settings);
    }

    /** Plans to read a topic. The subscription has the selector, so its reader takes anything. */
    public DeliveryPlan(
            String consumer,
            Role role,
            TopicCommand.Subscribe subscription,
            int concurrency,
            UnaryOperator<QueueDefinition> settings) {
        this(consumer, role, subscription.topic(), Optional.of(subscription), Match.any(), concurrency, settings);
    }

    @Override
    public String toString() {
        return consumer + (subscription.isPresent() ? " on topic " : " on queue ") + source;
    }
}
