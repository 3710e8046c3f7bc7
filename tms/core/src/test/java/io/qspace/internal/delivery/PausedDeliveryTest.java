package io.qspace.internal.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Reply;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An activation that an operator has paused, and one that has paused itself. */
class PausedDeliveryTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final SimulatedSpace space = new SimulatedSpace();
    private final SpaceSession operator = space.session();
    private final Rig rig = new Rig(space);

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void aServiceGetsNothingFromItsPauseUntilItsResumption() {
        rig.define("Q", 1);
        operator.administer(new ConsumerCommand.PauseConsumers("Q"));
        rig.send("Q", "m", 5);
        rig.serve("Q", 2, request -> Reply.success());

        await().atMost(PATIENCE)
                .untilAsserted(() ->
                        assertThat(findings()).extracting(Finding::cause).containsExactly(Cause.CONSUMERS_PAUSED));
        await().atMost(PATIENCE)
                .until(() -> rig.threads.stream().allMatch(thread -> thread.getState() == Thread.State.TIMED_WAITING));
        assertThat(rig.begun).hasValue(0);

        operator.administer(new ConsumerCommand.ResumeConsumers("Q"));
        await().atMost(PATIENCE).until(() -> space.depth("Q") == 0);
        assertThat(rig.begun).hasValue(5);
    }

    @Test
    void anOutageIsExplainedWithItsExceptionWhileItLasts() {
        AtomicBoolean down = new AtomicBoolean(true);
        rig.define("Q", 0);
        space.alterQueue("Q", "RETRYDLY=60000");
        rig.send("Q", "m", 200);
        rig.serve("Q", 1, request -> {
            if (down.get()) {
                throw new IllegalStateException("the database is down");
            }
            return Reply.success();
        });

        await().atMost(PATIENCE).untilAsserted(() -> {
            space.pass(Duration.ofMinutes(1));
            assertThat(findings()).anySatisfy(finding -> {
                assertThat(finding.cause()).isEqualTo(Cause.OUTAGE);
                assertThat(finding.text()).contains("test has paused itself", "the database is down");
            });
        });

        down.set(false);
        await().atMost(PATIENCE).until(() -> {
            space.pass(Duration.ofMinutes(1));
            return space.depth("Q") == 0;
        });
        operator.administer(new ConsumerCommand.PauseConsumers("Q"));
        rig.send("Q", "m", 1);
        await().atMost(PATIENCE)
                .untilAsserted(() ->
                        assertThat(findings()).extracting(Finding::cause).containsExactly(Cause.CONSUMERS_PAUSED));
    }

    private List<Finding> findings() {
        return operator.administer(new ExplainCommand.ExplainQueue("Q", Optional.empty()))
                .findings();
    }
}
