package io.qspace.internal.model;

import static io.qspace.internal.model.QueueAttributes.BOQNAME;
import static io.qspace.internal.model.QueueAttributes.BOTHRESH;
import static io.qspace.internal.model.QueueAttributes.DEFPRTY;
import static io.qspace.internal.model.QueueAttributes.DEFPSIST;
import static io.qspace.internal.model.QueueAttributes.IDEMWIN;
import static io.qspace.internal.model.QueueAttributes.MAXDEPTH;
import static io.qspace.internal.model.QueueAttributes.MAXMSGL;
import static io.qspace.internal.model.QueueAttributes.MSGDLVSQ;
import static io.qspace.internal.model.QueueAttributes.QDPMAXEV;
import static io.qspace.internal.model.QueueAttributes.RETRYDLY;
import static io.qspace.internal.model.QueueAttributes.SORTBY;
import static io.qspace.internal.model.QueueAttributes.UNLIMITED;

import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueDefinition.Order;
import java.time.Duration;
import java.util.List;

/** Translates between the native API's {@link QueueDefinition} and the attributes that hold it. */
public final class NativeDefinitions {
    private static final long MIDDLE_PRIORITY = 4;

    private NativeDefinitions() {}

    /** Returns a new queue, whose defaults for senders are the native API's own, and which raises no event. */
    public static Definition create(QueueDefinition settings) {
        Definition queue = Definition.of(ObjectKind.LOCAL_QUEUE, settings.name());
        return apply(
                settings,
                queue.with(DEFPSIST, true).with(DEFPRTY, MIDDLE_PRIORITY).with(QDPMAXEV, false));
    }

    /** Returns a queue with these settings in place of its own. */
    public static Definition apply(QueueDefinition settings, Definition queue) {
        return ordered(queue, settings.order())
                .with(BOTHRESH, (long) settings.maxDeliveries())
                .with(
                        RETRYDLY,
                        settings.retryDelays().stream().map(Duration::toMillis).toList())
                .with(BOQNAME, settings.errorQueue().orElse(""))
                .with(MAXDEPTH, settings.maxDepth() == 0 ? UNLIMITED : settings.maxDepth())
                .with(MAXMSGL, (long) settings.maxBodyBytes())
                .with(IDEMWIN, settings.idempotencyWindow().toMillis());
    }

    /** Returns a queue with this order, said in MQ's terms where they can say it. */
    public static Definition ordered(Definition queue, List<Order> order) {
        boolean plain = order.stream().allMatch(key -> key == Order.PRIORITY || key == Order.FIFO);
        return queue.with(MSGDLVSQ, order.contains(Order.PRIORITY) ? "PRIORITY" : "FIFO")
                .with(SORTBY, plain ? List.of() : order);
    }

    public static QueueDefinition viewOf(QueueSettings settings) {
        Definition queue = settings.definition();
        List<Order> order = settings.order();
        List<Duration> delays = settings.retryDelays();
        QueueDefinition view = QueueDefinition.named(queue.name())
                .order(order.get(0), order.stream().skip(1).toArray(Order[]::new))
                .maxDeliveries(queue.get(BOTHRESH).intValue())
                .retryDelays(delays.get(0), delays.stream().skip(1).toArray(Duration[]::new))
                .maxDepth(settings.maxDepth() == UNLIMITED ? 0 : settings.maxDepth())
                .maxBodyBytes((int) settings.maxBodyBytes())
                .idempotencyWindow(Duration.ofMillis(queue.get(IDEMWIN)));
        String errorQueue = queue.get(BOQNAME);
        return errorQueue.isEmpty() || errorQueue.equals(queue.name()) ? view : view.errorQueue(errorQueue);
    }
}
