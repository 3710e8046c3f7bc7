package io.qspace.internal.delivery;

import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import java.util.function.UnaryOperator;

/**
 * What a delivery loop reads, and for whom.
 *
 * @param consumer what the log calls the application code
 * @param concurrency the most deliveries in flight at once
 * @param settings the consumer's changes to the definition of its queue
 */
public record DeliveryPlan(
        String consumer,
        Role role,
        String queue,
        Match match,
        int concurrency,
        UnaryOperator<QueueDefinition> settings) {

    public enum Role {
        /** Consumes messages. */
        LISTENER,
        /** Answers them. */
        SERVICE
    }

    @Override
    public String toString() {
        return consumer + " on queue " + queue;
    }
}
