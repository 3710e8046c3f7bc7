package io.qspace.internal.space;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueSettings.Defaults;
import io.qspace.internal.port.Transit;
import io.qspace.internal.state.QueueState;
import java.util.List;

/** Where a name leads. The defaults are those of the object that was named. */
sealed interface Route {
    Defaults defaults();

    /** Returns the aliases and remote queues on the way, as they were defined when the name was resolved. */
    List<Definition> via();

    record ToQueue(QueueState queue, Defaults defaults, List<Definition> via) implements Route {}

    /** The queue is a transmission queue. */
    record ToSpace(QueueState queue, Transit transit, Defaults defaults, List<Definition> via) implements Route {}

    record ToTopic(String topic, Defaults defaults, List<Definition> via) implements Route {}
}
