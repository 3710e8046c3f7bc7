package io.qspace.itests.container.listener;

import static io.qspace.itests.container.Fixture.awaitEmpty;
import static io.qspace.itests.container.Fixture.eventually;
import static io.qspace.itests.container.Fixture.notes;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Receipt;
import io.qspace.itests.container.Archives;
import java.time.Duration;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class JmsListenerIT {
    @Deployment
    public static WebArchive deployment() {
        return Archives.forTest(JmsListenerIT.class)
                .addClasses(Transacted.class, NotTransacted.class, Selective.class, Concurrent.class, Allergic.class);
    }

    @Test
    void aTransactedFailureUndoesTheWorkAndRedelivers() {
        send("MDB.TRANSACTED", Envelope.text("transacted"));

        eventually().until(() -> notes("transacted, redelivered") == 1);
        awaitEmpty("MDB.TRANSACTED");
        assertThat(notes("transacted")).isZero();
    }

    @Test
    void anUntransactedFailureKeepsTheWorkAndRedelivers() {
        send("MDB.PLAIN", Envelope.text("plain"));

        awaitEmpty("MDB.PLAIN");
        assertThat(notes("plain")).isOne();
        assertThat(notes("plain, redelivered")).isOne();
    }

    @Test
    void aSelectorLeavesOtherMessagesUntouched() {
        send("MDB.SELECTED", Envelope.text("Ohio").property("region", "US"));
        send("MDB.SELECTED", Envelope.text("Bavaria").property("region", "EU"));

        eventually().until(() -> notes("Bavaria") == 1);
        Delivery left = receive("MDB.SELECTED");
        assertThat(left.text()).isEqualTo("Ohio");
        assertThat(left.deliveryCount()).isOne();
    }

    @Test
    void maxSessionDeliveriesRunAtOnceAndNoMore() {
        for (int i = 0; i < 40; i++) {
            send("MDB.CONCURRENT", Envelope.text("concurrent"));
        }

        try {
            eventually().during(Duration.ofMillis(500)).until(() -> Concurrent.INSIDE.get() >= Concurrent.MAX_SESSION);
        } finally {
            Concurrent.GATE.countDown();
        }

        eventually().until(() -> notes("concurrent") == 40);
        assertThat(Concurrent.PEAK).hasValue(Concurrent.MAX_SESSION);
    }

    @Test
    void aPoisonMessageBacksOffThenMovesToTheErrorQueueWhileOthersFlow() {
        Receipt poison = send("MDB.POISON", Envelope.text("poison"));
        for (int i = 0; i < 10; i++) {
            send("MDB.POISON", Envelope.text("wholesome"));
        }

        Delivery parked = receive("MDB.POISON.ERRORS");

        assertThat(parked.id()).isEqualTo(poison.id());
        assertThat(parked.text()).isEqualTo("poison");
        Failure failure = parked.failure().orElseThrow();
        assertThat(failure.origin()).isEqualTo("MDB.POISON");
        assertThat(failure.deliveryCount()).isEqualTo(3);
        assertThat(failure.cause()).contains("cannot digest this");
        assertThat(Allergic.ATTEMPTS).hasSize(3);
        assertThat(Allergic.ATTEMPTS.get(2))
                .isAfterOrEqualTo(Allergic.ATTEMPTS.get(1).plusMillis(300));
        eventually().until(() -> notes("wholesome") == 10);
        awaitEmpty("MDB.POISON");
        assertThat(notes("poison")).isZero();
    }
}
