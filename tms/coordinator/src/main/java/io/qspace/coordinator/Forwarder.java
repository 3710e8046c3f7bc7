package io.qspace.coordinator;

import static io.qspace.coordinator.Arguments.count;
import static io.qspace.coordinator.Arguments.given;
import static io.qspace.coordinator.Arguments.invalid;

import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import io.qspace.internal.delivery.DeliveryPlan;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A service and how to call it, for {@link Coordinator#forward}. Immutable: each setting returns a new value.
 *
 * <pre>{@code
 * coordinator.forward("bank", Forwarder.of(new Transfer(ledger)).concurrency(4));
 * }</pre>
 */
public final class Forwarder {
    private static final int DEFAULT_CONCURRENCY = 8;

    private final Service service;
    private final @Nullable String queue;
    private final int concurrency;
    private final boolean transacted;

    private Forwarder(Service service, @Nullable String queue, int concurrency, boolean transacted) {
        this.service = service;
        this.queue = queue;
        this.concurrency = concurrency;
        this.transacted = transacted;
    }

    /**
     * Calls a service with the requests on the queue that its {@link ServiceName} names. The dequeue, the service's work
     * and the reply are one transaction. Up to 8 threads share the one instance, so it must be thread-safe.
     */
    public static Forwarder of(Service service) {
        ServiceName name = given(service, "service").getClass().getAnnotation(ServiceName.class);
        return new Forwarder(service, name == null ? null : name.value(), DEFAULT_CONCURRENCY, true);
    }

    /** Reads this queue, whatever the service's annotation says. */
    public Forwarder queue(String name) {
        return new Forwarder(service, QueueDefinition.named(name).name(), concurrency, transacted);
    }

    /** Sets the most calls in progress at once, from 1 to 1000. */
    public Forwarder concurrency(int calls) {
        return new Forwarder(service, queue, count(calls, "concurrency"), transacted);
    }

    /** Calls the service with no transaction: at least once for each request, and nothing undoes its work. */
    public Forwarder outsideTransaction() {
        return new Forwarder(service, queue, concurrency, false);
    }

    Service service() {
        return service;
    }

    boolean isTransacted() {
        return transacted;
    }

    DeliveryPlan plan() {
        String consumer = service.getClass().getName();
        if (queue == null) {
            throw invalid("Service " + consumer + " has no queue; annotate its class with @ServiceName, or name one");
        }
        String checked = QueueDefinition.named(queue).name();
        return new DeliveryPlan(
                consumer, DeliveryPlan.Role.SERVICE, checked, Match.any(), concurrency, UnaryOperator.identity());
    }
}
