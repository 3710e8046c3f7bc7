package io.qspace.internal.port;

import io.qspace.internal.model.ObjectKind;
import java.util.Optional;

/** The commands about a queue's consumers. */
public interface ConsumerCommand {
    /** Sets a local queue's PAUSED, which lasts across restarts. */
    sealed interface Switch extends Command.OnQueue {
        String queue();

        @Override
        default Optional<Right> right() {
            return Optional.of(new Right(Authority.CHG, ObjectKind.LOCAL_QUEUE, queue()));
        }
    }

    /** Makes every consumer wait as if the queue were empty. Deliveries under way finish; enqueues and browsing go on. */
    record PauseConsumers(String queue) implements Switch {}

    record ResumeConsumers(String queue) implements Switch {}

    /**
     * Tells the space who reads a queue through this session, for its explanations.
     *
     * @param outage the consumer holds back, because its failures look like an outage
     */
    record IntroduceConsumer(String queue, String name, boolean outage) implements Command.OnQueue {}
}
