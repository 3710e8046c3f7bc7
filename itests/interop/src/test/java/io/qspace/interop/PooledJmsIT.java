package io.qspace.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.messaginghub.pooled.jms.JmsPoolConnectionFactory;

class PooledJmsIT extends ClientFixture {
    private final JmsPoolConnectionFactory pool = new JmsPoolConnectionFactory();

    @BeforeEach
    void fill() {
        pool.setConnectionFactory(qspace);
    }

    @AfterEach
    void drain() {
        pool.stop();
    }

    @Test
    void oneConnectionServesManyBorrowers() throws Exception {
        for (int i = 0; i < 50; i++) {
            try (JMSContext jms = pool.createContext()) {
                jms.createProducer().send(jms.createQueue("ORDERS"), "order " + i);
            }
            try (JMSContext jms = pool.createContext()) {
                assertThat(jms.createConsumer(jms.createQueue("ORDERS"))
                                .receiveNoWait()
                                .getBody(String.class))
                        .isEqualTo("order " + i);
            }
        }

        assertThat(pool.getNumConnections()).isOne();
    }

    @Test
    void workThatABorrowerLeavesUncommittedIsNotCommittedByTheNext() throws Exception {
        try (JMSContext jms = pool.createContext(JMSContext.SESSION_TRANSACTED)) {
            Queue orders = jms.createQueue("ORDERS");
            jms.createProducer().send(orders, "committed");
            jms.commit();
            assertThat(jms.createConsumer(orders).receiveNoWait()).isNotNull();
            jms.createProducer().send(orders, "abandoned");
        }

        try (JMSContext jms = pool.createContext(JMSContext.SESSION_TRANSACTED)) {
            Message again = jms.createConsumer(jms.createQueue("ORDERS")).receiveNoWait();
            jms.commit();
            assertThat(again.getBody(String.class)).isEqualTo("committed");
            assertThat(again.getJMSRedelivered()).isTrue();
        }
        assertThat(depth("ORDERS")).isZero();
    }

    @Test
    void borrowersTemporaryQueueEndsThoughTheConnectionLivesOn() {
        Queue temporary;
        try (JMSContext jms = pool.createContext()) {
            temporary = jms.createTemporaryQueue();
            jms.createProducer().send(temporary, "in time");
        }

        try (JMSContext jms = pool.createContext()) {
            assertThatThrownBy(() -> jms.createProducer().send(temporary, "late"))
                    .isInstanceOf(InvalidDestinationRuntimeException.class);
        }
    }
}
