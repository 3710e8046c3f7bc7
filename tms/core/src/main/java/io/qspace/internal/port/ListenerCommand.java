package io.qspace.internal.port;

import io.qspace.internal.model.ObjectKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The commands on LISTENER objects. Each answers with those that it names and that are running afterwards. */
public sealed interface ListenerCommand extends AttendantCommand<ListenerCommand.Listening> {
    /** Does nothing to a listener that runs, or in a space that is not being served. */
    record StartListener(String listener) implements ListenerCommand {
        @Override
        public Optional<Right> right() {
            return Right.toControl(ObjectKind.LISTENER, listener);
        }
    }

    /** Frees a listener's port. The connections that it took go on. */
    record StopListener(String listener) implements ListenerCommand {
        @Override
        public Optional<Right> right() {
            return Right.toControl(ObjectKind.LISTENER, listener);
        }
    }

    record InquireListeners(String pattern) implements ListenerCommand {}

    record Listening(List<ListenerStatus> listeners) {}

    record ListenerStatus(String listener, String address, int port, Instant since, int connections) {}

    @Override
    default Listening result(Object answer) {
        return (Listening) answer;
    }
}
