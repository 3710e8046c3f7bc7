package io.qspace.internal.model;

import static io.qspace.internal.model.QueueAttributes.DEFEXPRY;
import static io.qspace.internal.model.QueueAttributes.DEFPRTY;
import static io.qspace.internal.model.QueueAttributes.DEFPSIST;
import static io.qspace.internal.model.QueueAttributes.DEFSOPT;
import static io.qspace.internal.model.QueueAttributes.DEFTYPE;
import static io.qspace.internal.model.QueueAttributes.GET;
import static io.qspace.internal.model.QueueAttributes.MAXDEPTH;
import static io.qspace.internal.model.QueueAttributes.MAXMSGL;
import static io.qspace.internal.model.QueueAttributes.MSGDLVSQ;
import static io.qspace.internal.model.QueueAttributes.PUT;
import static io.qspace.internal.model.QueueAttributes.RETRYDLY;
import static io.qspace.internal.model.QueueAttributes.SHARE;
import static io.qspace.internal.model.QueueAttributes.SORTBY;
import static io.qspace.internal.model.QueueAttributes.TRIGGER;
import static io.qspace.internal.model.QueueAttributes.TRIGMPRI;
import static io.qspace.internal.model.QueueAttributes.TRIGTYPE;

import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueDefinition.Order;
import io.qspace.internal.model.QueueAttributes.Origin;
import io.qspace.internal.model.QueueAttributes.TriggerType;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What every enqueue or dequeue needs of a local queue's definition, read once.
 *
 * @param triggerPriority the lowest priority that counts toward a trigger
 */
public record QueueSettings(
        Definition definition,
        Defaults defaults,
        List<Order> order,
        boolean takesPuts,
        boolean allowsGets,
        boolean paused,
        boolean exclusive,
        boolean transmits,
        long maxDepth,
        long maxBodyBytes,
        Optional<Long> defaultLifetime,
        long keepMillis,
        Origin origin,
        TriggerType trigger,
        int triggerPriority,
        List<Alarm> alarms) {

    /** What a sender may leave to the object that it names. */
    public record Defaults(boolean persistent, int priority) {
        /** Reads those of a queue of any kind. */
        public static Defaults of(Definition queue) {
            return new Defaults(queue.get(DEFPSIST), priorityOf(queue.get(DEFPRTY)));
        }
    }

    public static QueueSettings of(Definition queue) {
        return new QueueSettings(
                queue,
                Defaults.of(queue),
                orderOf(queue),
                queue.get(PUT),
                queue.get(GET),
                queue.get(QueueAttributes.PAUSED),
                !queue.get(SHARE) || queue.get(DEFSOPT).equals("EXCL"),
                queue.get(ChannelAttributes.USAGE).equals("XMITQ"),
                queue.get(MAXDEPTH),
                queue.get(MAXMSGL),
                queue.get(DEFEXPRY),
                queue.get(QueueAttributes.KEEPFOR),
                queue.get(DEFTYPE),
                queue.get(TRIGGER) ? queue.get(TRIGTYPE) : TriggerType.NONE,
                priorityOf(queue.get(TRIGMPRI)) - 9,
                Alarm.armedIn(queue));
    }

    /** Turns MQ's priority into ours. */
    public static int priorityOf(long mqPriority) {
        return 10 * ((int) mqPriority + 1);
    }

    /** Tells whether the order is plain priority or plain FIFO, which can follow one another on a queue. */
    public boolean hasPlainOrder() {
        return !order.contains(Order.TIME) && !order.contains(Order.EXPIRATION) && !order.contains(Order.LIFO);
    }

    /** Returns the waits before each retry, at least one. */
    public List<Duration> retryDelays() {
        List<Long> millis = definition.get(RETRYDLY);
        return millis.isEmpty()
                ? List.of(Duration.ZERO)
                : millis.stream().map(Duration::ofMillis).toList();
    }

    static List<Order> orderOf(Definition queue) {
        List<Order> keys = queue.get(SORTBY);
        if (keys.isEmpty()) {
            return queue.get(MSGDLVSQ).equals("FIFO") ? List.of(Order.FIFO) : List.of(Order.PRIORITY, Order.FIFO);
        }
        return QueueDefinition.named(queue.name())
                .order(keys.get(0), keys.stream().skip(1).toArray(Order[]::new))
                .order();
    }
}
