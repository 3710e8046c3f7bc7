package io.qspace.internal.jms;

import io.qspace.internal.port.QueueReader;
import jakarta.jms.JMSConsumer;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The simplified API's view of a consumer. */
final class JmsContextConsumer implements JMSConsumer {
    private final JmsConsumer consumer;

    JmsContextConsumer(JmsConsumer consumer) {
        this.consumer = consumer;
    }

    @Override
    public @Nullable String getMessageSelector() {
        return Errors.findUnchecked(consumer::getMessageSelector);
    }

    @Override
    public @Nullable MessageListener getMessageListener() {
        return Errors.findUnchecked(consumer::getMessageListener);
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) {
        Errors.runUnchecked(() -> consumer.setMessageListener(listener));
    }

    @Override
    public @Nullable Message receive() {
        return Errors.findUnchecked(consumer::receive);
    }

    @Override
    public @Nullable Message receive(long timeoutMillis) {
        return Errors.findUnchecked(() -> consumer.receive(timeoutMillis));
    }

    @Override
    public @Nullable Message receiveNoWait() {
        return Errors.findUnchecked(consumer::receiveNoWait);
    }

    @Override
    public <T> @Nullable T receiveBody(Class<T> type) {
        return Errors.findUnchecked(() -> consumer.receiveBody(type, QueueReader.FOREVER));
    }

    @Override
    public <T> @Nullable T receiveBody(Class<T> type, long timeoutMillis) {
        return Errors.findUnchecked(() -> consumer.receiveBody(type, JmsConsumer.waitOf(timeoutMillis)));
    }

    @Override
    public <T> @Nullable T receiveBodyNoWait(Class<T> type) {
        return Errors.findUnchecked(() -> consumer.receiveBody(type, Duration.ZERO));
    }

    @Override
    public void close() {
        Errors.runUnchecked(consumer::close);
    }
}
