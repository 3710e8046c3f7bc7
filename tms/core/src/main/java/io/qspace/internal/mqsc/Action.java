package io.qspace.internal.mqsc;

import io.qspace.api.QSpaceException;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A command whose syntax is right, ready to be run.
 *
 * @param work throws a {@link Refusal} or a {@link QSpaceException} if it fails, having changed nothing
 * @param warning what the command asks for that has no effect here
 */
record Action(Function<SpaceSession, List<Answer>> work, Optional<String> warning) {
    static final Action END = answering(session -> List.of());

    static Action answering(Function<SpaceSession, List<Answer>> work) {
        return new Action(work, Optional.empty());
    }

    static Action doing(Consumer<SpaceSession> work, Answer done) {
        return answering(session -> {
            work.accept(session);
            return List.of(done);
        });
    }

    /** Returns a command of MQ's that cannot be carried out here, and must not seem to have been. Verifying it warns. */
    static Action unsupported(String cause) {
        return answering(session -> {
                    throw Refusal.unsupported(cause);
                })
                .warning("This command will fail. " + cause);
    }

    Action warning(String text) {
        return new Action(work, Optional.of(text));
    }
}
