package io.qspace.internal.record;

import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueDefinition.Order;
import java.time.Duration;
import java.util.List;

/** The fields of a queue's definition. Every setting is stored, so a change of defaults leaves old queues alone. */
final class DefinitionCodec {
    private static final int NAME = 3;
    private static final int FIFO = 4;
    private static final int MAX_DELIVERIES = 5;
    private static final int RETRY_DELAY = 6;
    private static final int ERROR_QUEUE = 7;
    private static final int MAX_DEPTH = 8;
    private static final int MAX_BODY_BYTES = 9;
    private static final int IDEMPOTENCY_MILLIS = 10;

    /** Within a retry delay. */
    private static final int MILLIS = 1;

    private DefinitionCodec() {}

    static FieldWriter write(QueueDefinition definition, FieldWriter out) {
        out.text(NAME, definition.name())
                .flag(FIFO, definition.order() == Order.FIFO)
                .number(MAX_DELIVERIES, definition.maxDeliveries())
                .text(ERROR_QUEUE, definition.errorQueue().orElse(null))
                .number(MAX_DEPTH, definition.maxDepth())
                .number(MAX_BODY_BYTES, definition.maxBodyBytes())
                .number(IDEMPOTENCY_MILLIS, definition.idempotencyWindow().toMillis());
        for (Duration delay : definition.retryDelays()) {
            out.nested(RETRY_DELAY, nested -> nested.number(MILLIS, delay.toMillis()));
        }
        return out;
    }

    static QueueDefinition read(Fields in) {
        List<Duration> delays = in.all(RETRY_DELAY, delay -> Duration.ofMillis(delay.number(MILLIS)));
        if (delays.isEmpty()) {
            throw new IllegalArgumentException("a queue has no retry delay");
        }
        QueueDefinition definition = QueueDefinition.named(in.text(NAME))
                .order(in.flag(FIFO) ? Order.FIFO : Order.PRIORITY)
                .maxDeliveries(in.integer(MAX_DELIVERIES))
                .retryDelays(delays.get(0), delays.stream().skip(1).toArray(Duration[]::new))
                .maxDepth(in.number(MAX_DEPTH))
                .maxBodyBytes(in.integer(MAX_BODY_BYTES))
                .idempotencyWindow(Duration.ofMillis(in.number(IDEMPOTENCY_MILLIS)));
        String errorQueue = in.optionalText(ERROR_QUEUE);
        return errorQueue == null ? definition : definition.errorQueue(errorQueue);
    }
}
