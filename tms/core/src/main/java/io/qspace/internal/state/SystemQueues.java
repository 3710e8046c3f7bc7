package io.qspace.internal.state;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.Command;
import java.util.List;

/** The queues that every space has. */
public final class SystemQueues {
    public static final int LARGEST_BODY_BYTES = 100 << 20;

    public static final QueueDefinition ERROR = QueueDefinition.named(QueueDefinition.SPACE_ERROR_QUEUE)
            .maxDeliveries(0)
            .maxBodyBytes(LARGEST_BODY_BYTES);

    /** As messages, audit entries are copied forward like any live data, and so outlive reclaim. */
    public static final QueueDefinition AUDIT = QueueDefinition.named(Command.AUDIT_QUEUE);

    public static final List<QueueDefinition> ALL = List.of(ERROR, AUDIT);

    private SystemQueues() {}
}
