package io.qspace.internal.jms;

import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueSender;
import jakarta.jms.Topic;
import jakarta.jms.TopicPublisher;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The classic API's producer. For one thread at a time. */
final class JmsProducer implements QueueSender, TopicPublisher {
    private final JmsSession session;
    private final @Nullable Destination own;
    private final SendOptions options = new SendOptions();
    private volatile boolean closed;
    private volatile boolean completing;

    JmsProducer(JmsSession session, @Nullable Destination own) {
        this.session = session;
        this.own = own;
    }

    @Override
    public void send(Message message) throws JMSException {
        session.send(ownDestination(), message, options, null);
    }

    @Override
    public void send(Message message, int mode, int priority, long timeToLive) throws JMSException {
        session.send(ownDestination(), message, options.with(mode, priority, timeToLive), null);
    }

    @Override
    public void send(Destination destination, Message message) throws JMSException {
        session.send(given(destination), message, options, null);
    }

    @Override
    public void send(Destination destination, Message message, int mode, int priority, long timeToLive)
            throws JMSException {
        session.send(given(destination), message, options.with(mode, priority, timeToLive), null);
    }

    @Override
    public void send(Queue destination, Message message) throws JMSException {
        send((Destination) destination, message);
    }

    @Override
    public void send(Queue destination, Message message, int mode, int priority, long timeToLive) throws JMSException {
        send((Destination) destination, message, mode, priority, timeToLive);
    }

    @Override
    public void publish(Message message) throws JMSException {
        send(message);
    }

    @Override
    public void publish(Message message, int mode, int priority, long timeToLive) throws JMSException {
        send(message, mode, priority, timeToLive);
    }

    @Override
    public void publish(Topic topic, Message message) throws JMSException {
        send(topic, message);
    }

    @Override
    public void publish(Topic topic, Message message, int mode, int priority, long timeToLive) throws JMSException {
        send(topic, message, mode, priority, timeToLive);
    }

    @Override
    public void send(Message message, CompletionListener listener) throws JMSException {
        session.send(ownDestination(), message, options, watched(listener));
    }

    @Override
    public void send(Message message, int mode, int priority, long timeToLive, CompletionListener listener)
            throws JMSException {
        session.send(ownDestination(), message, options.with(mode, priority, timeToLive), watched(listener));
    }

    @Override
    public void send(Destination destination, Message message, CompletionListener listener) throws JMSException {
        session.send(given(destination), message, options, watched(listener));
    }

    @Override
    public void send(
            Destination destination,
            Message message,
            int mode,
            int priority,
            long timeToLive,
            CompletionListener listener)
            throws JMSException {
        session.send(given(destination), message, options.with(mode, priority, timeToLive), watched(listener));
    }

    @Override
    public void close() throws JMSException {
        if (completing) {
            session.activity().requireOutsideCompletion("close its own producer");
        }
        session.activity().completions().drain();
        closed = true;
    }

    @Override
    public @Nullable Queue getQueue() throws JMSException {
        requireOpen();
        return own == null ? null : JmsDestination.as(Queue.class, own);
    }

    @Override
    public @Nullable Topic getTopic() throws JMSException {
        requireOpen();
        return own == null ? null : JmsDestination.as(Topic.class, own);
    }

    @Override
    public @Nullable Destination getDestination() throws JMSException {
        requireOpen();
        return own;
    }

    @Override
    public void setDisableMessageID(boolean value) throws JMSException {
        options().disableMessageId = value;
    }

    @Override
    public boolean getDisableMessageID() throws JMSException {
        return options().disableMessageId;
    }

    @Override
    public void setDisableMessageTimestamp(boolean value) throws JMSException {
        options().disableTimestamp = value;
    }

    @Override
    public boolean getDisableMessageTimestamp() throws JMSException {
        return options().disableTimestamp;
    }

    @Override
    public void setDeliveryMode(int value) throws JMSException {
        options().deliveryMode(value);
    }

    @Override
    public int getDeliveryMode() throws JMSException {
        return options().deliveryMode();
    }

    @Override
    public void setPriority(int value) throws JMSException {
        options().priority(value);
    }

    @Override
    public int getPriority() throws JMSException {
        return options().priority();
    }

    @Override
    public void setTimeToLive(long value) throws JMSException {
        options().timeToLive(value);
    }

    @Override
    public long getTimeToLive() throws JMSException {
        return options().timeToLive();
    }

    @Override
    public void setDeliveryDelay(long value) throws JMSException {
        options().deliveryDelay(value);
    }

    @Override
    public long getDeliveryDelay() throws JMSException {
        return options().deliveryDelay();
    }

    private SendOptions options() throws JMSException {
        requireOpen();
        return options;
    }

    private Destination ownDestination() throws JMSException {
        requireOpen();
        if (own == null) {
            throw new UnsupportedOperationException("The producer was created with no destination; give one to send");
        }
        return own;
    }

    private Destination given(Destination destination) throws JMSException {
        requireOpen();
        if (own != null) {
            throw new UnsupportedOperationException(
                    "The producer was created for " + own + "; send without a destination, or create one for none");
        }
        return destination;
    }

    /** Notes when the listener runs, since only its own producer is barred from closing then. */
    private Consumer<Message> watched(@Nullable CompletionListener listener) {
        if (listener == null) {
            throw new IllegalArgumentException("The completion listener is null; give one, or send without it");
        }
        return message -> {
            completing = true;
            try {
                listener.onCompletion(message);
            } finally {
                completing = false;
            }
        };
    }

    private void requireOpen() throws JMSException {
        session.requireOpen();
        if (closed) {
            throw Errors.closed("producer");
        }
    }
}
