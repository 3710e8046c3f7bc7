package io.qspace.itests.container.workflow;

import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.depth;
import static io.qspace.itests.container.Fixture.notes;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.itests.container.Archives;
import jakarta.annotation.Resource;
import jakarta.transaction.UserTransaction;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Services put together: in a chain, and as a batch that waits for its time. */
@ArquillianTest
public class WorkflowIT {
    private static final String DONE = "FLOW.DONE";
    private static final String FAILURES = "FLOW.FAILURES";

    @Deployment
    public static WebArchive deployment() {
        return Archives.forTest(WorkflowIT.class).addClasses(Reserve.class, Charge.class, Ship.class, Clock.class);
    }

    @Resource
    private UserTransaction transaction;

    @BeforeEach
    void defineQueues() {
        define(DONE, FAILURES);
    }

    @Test
    void eachLinkOfAChainTakesEffectOnceThoughOneIsRetried() {
        order("book");

        assertThat(receive(DONE, Match.correlationId("book")).text()).isEqualTo("book shipped");
        assertThat(stepsOf("book")).containsExactly(1, 1, 1);
    }

    @Test
    void aRejectionDownTheChainReachesTheFirstSendersFailureQueue() {
        order("yacht");

        Delivery notice = receive(FAILURES, Match.correlationId("yacht"));

        assertThat(notice.failure().map(Failure::origin)).contains("CHARGE");
        assertThat(stepsOf("yacht")).containsExactly(1, 0, 0);
    }

    @Test
    void aBatchRunsAtItsTimeAndNotBefore() throws Exception {
        Instant due = Instant.now().plusSeconds(3).truncatedTo(ChronoUnit.MILLIS);
        transaction.begin();
        for (int i = 0; i < 25; i++) {
            send("CLOCK", Envelope.empty().correlationId("batch").replyTo(DONE).availableAt(due));
        }
        send(
                "CLOCK",
                Envelope.empty()
                        .replyTo(DONE)
                        .availableAt(due.plus(Duration.ofDays(1)))
                        .priority(100));
        transaction.commit();

        for (int i = 0; i < 25; i++) {
            assertThat(Instant.parse(receive(DONE, Match.correlationId("batch")).text()))
                    .isAfterOrEqualTo(due);
        }
        assertThat(depth("CLOCK")).as("tomorrow's request").isOne();
    }

    private static void order(String item) {
        send(
                "RESERVE",
                Envelope.text(item).correlationId(item).replyTo("CHARGE").failTo(FAILURES));
    }

    private static List<Integer> stepsOf(String item) {
        return List.of(notes("reserve " + item), notes("charge " + item), notes("ship " + item));
    }
}
