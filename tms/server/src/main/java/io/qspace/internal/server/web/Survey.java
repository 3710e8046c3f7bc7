package io.qspace.internal.server.web;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ErrorQueues;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.Measure.Measures;
import io.qspace.internal.port.Measure.QueueMeasures;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A space and its local queues, as far as one user may see them. */
record Survey(Command.SpaceStatus space, Measures measures, List<Queue> queues) {
    enum Role {
        APPLICATION,
        ERROR,
        TRANSMISSION,
        SYSTEM
    }

    record Queue(
            QueueMeasures measures,
            Role role,
            String description,
            Optional<Long> capacity,
            boolean paused,
            boolean allowsGets,
            boolean takesPuts) {
        String name() {
            return measures.name();
        }
    }

    static Survey of(SpaceSession session) {
        Measures measures = session.administer(new Measure());
        List<String> errorQueues = ErrorQueues.of(session);
        Map<String, Definition> definitions =
                session.administer(new ObjectCommand.Inquire(ObjectKind.LOCAL_QUEUE, "*")).objects().stream()
                        .map(ObjectReport::definition)
                        .collect(Collectors.toMap(Definition::name, Function.identity()));
        List<Queue> queues = measures.queues().stream()
                .flatMap(queue -> Optional.ofNullable(definitions.get(queue.name()))
                        .map(definition -> queueOf(queue, definition, errorQueues))
                        .stream())
                .toList();
        return new Survey(session.administer(new Command.DescribeSpace()), measures, queues);
    }

    private static Queue queueOf(QueueMeasures measures, Definition definition, List<String> errorQueues) {
        QueueSettings settings = QueueSettings.of(definition);
        return new Queue(
                measures,
                roleOf(settings, errorQueues),
                definition.get(ObjectAttributes.DESCR),
                Optional.of(settings.maxDepth()).filter(depth -> depth < QueueAttributes.UNLIMITED),
                definition.get(QueueAttributes.PAUSED),
                settings.allowsGets(),
                settings.takesPuts());
    }

    private static Role roleOf(QueueSettings queue, List<String> errorQueues) {
        String name = queue.definition().name();
        if (errorQueues.contains(name)) {
            return Role.ERROR;
        }
        if (queue.transmits()) {
            return Role.TRANSMISSION;
        }
        return name.startsWith("SYSTEM.") ? Role.SYSTEM : Role.APPLICATION;
    }
}
