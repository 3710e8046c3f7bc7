package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.internal.port.BranchId;
import io.qspace.se.TestSpace;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.jms.XAJMSContext;
import java.time.Duration;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ControlledClockTest {
    private static final Duration DAY = Duration.ofDays(1);

    private final TestSpace test = TestSpace.create();
    private final QSpaceConnectionFactory factory = new QSpaceConnectionFactory(test.url() + "?autoCreate=true");
    private final JMSContext jms = factory.createContext();
    private final Queue queue = jms.createQueue("Q");
    private final JMSConsumer consumer = jms.createConsumer(queue);

    @AfterEach
    void close() {
        jms.close();
        factory.close();
        test.close();
    }

    @Test
    void delayAndTimeToLiveFollowTheTestsClock() throws Exception {
        jms.createProducer().setDeliveryDelay(DAY.toMillis()).send(queue, "delayed");
        jms.createProducer().setTimeToLive(DAY.toMillis()).send(queue, "stale");

        test.advance(DAY);

        assertThat(consumer.receiveNoWait().getJMSDeliveryTime())
                .isEqualTo(test.clock().millis());
        assertThat(consumer.receiveNoWait()).isNull();
    }

    @Test
    void transactionTimesOutByTheTestsClock() throws Exception {
        jms.createProducer().send(queue, "held");
        Xid xid = new BranchId(1, new byte[] {1}, new byte[] {1});
        try (XAJMSContext slow = factory.createXAContext()) {
            XAResource resource = slow.getXAResource();
            resource.setTransactionTimeout(3600);
            resource.start(xid, XAResource.TMNOFLAGS);
            assertThat(slow.createConsumer(queue).receiveNoWait()).isNotNull();
            resource.end(xid, XAResource.TMSUCCESS);

            test.advance(Duration.ofSeconds(3599));
            assertThat(consumer.receiveNoWait()).isNull();
            test.advance(Duration.ofSeconds(1));

            assertThat(consumer.receiveBodyNoWait(String.class)).isEqualTo("held");
            assertThatThrownBy(() -> resource.prepare(xid)).isInstanceOf(XAException.class);
        }
    }
}
