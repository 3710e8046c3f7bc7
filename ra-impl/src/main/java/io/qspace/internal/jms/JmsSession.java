package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.internal.port.Command;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.QueueReceiver;
import jakarta.jms.QueueSender;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session. For one thread at a time, except that any may close it; the monitor keeps a consumer from missing that. */
class JmsSession implements TopiclessSession {
    private final JmsConnection connection;
    private final SessionWork work;
    private final SessionActivity activity = new SessionActivity();
    private final SessionListener listener = new SessionListener(this);
    private final AtomicBoolean closed = new AtomicBoolean();

    JmsSession(JmsConnection connection, SessionWork work) {
        this.connection = connection;
        this.work = work;
    }

    @Override
    public Message createMessage() throws JMSException {
        return ifOpen(new JmsMessage());
    }

    @Override
    public BytesMessage createBytesMessage() throws JMSException {
        return ifOpen(new JmsBytesMessage());
    }

    @Override
    public MapMessage createMapMessage() throws JMSException {
        return ifOpen(new JmsMapMessage());
    }

    @Override
    public StreamMessage createStreamMessage() throws JMSException {
        return ifOpen(new JmsStreamMessage());
    }

    @Override
    public ObjectMessage createObjectMessage() throws JMSException {
        return createObjectMessage(null);
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) throws JMSException {
        requireOpen();
        return JmsObjectMessage.of(object);
    }

    @Override
    public TextMessage createTextMessage() throws JMSException {
        return createTextMessage(null);
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) throws JMSException {
        return ifOpen(new JmsTextMessage(text));
    }

    @Override
    public Queue createQueue(String name) throws JMSException {
        requireOpen();
        return JmsQueue.named(JmsQueue.nameOf(new JmsQueue(name)), connection.temporaries());
    }

    @Override
    public TemporaryQueue createTemporaryQueue() throws JMSException {
        requireOpen();
        return connection.temporaries().create();
    }

    @Override
    public QueueSender createProducer(@Nullable Destination destination) throws JMSException {
        requireOpen();
        if (destination != null) {
            String queue = JmsQueue.nameOf(destination);
            connection.run(() -> work.space().administer(new Command.DescribeQueue(queue)));
        }
        return new JmsProducer(this, (Queue) destination);
    }

    @Override
    public QueueSender createSender(@Nullable Queue queue) throws JMSException {
        return createProducer(queue);
    }

    @Override
    public MessageConsumer createConsumer(Destination destination) throws JMSException {
        return createConsumer(destination, null);
    }

    @Override
    public MessageConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        return createConsumer(destination, selector);
    }

    @Override
    public JmsConsumer createConsumer(Destination destination, @Nullable String selector) throws JMSException {
        requireOpen();
        Source source = Source.of(destination, selector);
        connection.temporaries().requireReadable(source.name());
        return enrol(connection.call(() -> new JmsConsumer(this, source)));
    }

    @Override
    public QueueReceiver createReceiver(Queue queue) throws JMSException {
        return createConsumer(queue, null);
    }

    @Override
    public QueueReceiver createReceiver(Queue queue, @Nullable String selector) throws JMSException {
        return createConsumer(queue, selector);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) throws JMSException {
        return createBrowser(queue, null);
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) throws JMSException {
        requireOpen();
        Source source = Source.of(queue, selector);
        connection.run(() -> source.open(work).close());
        JmsBrowser browser = new JmsBrowser(this, source);
        activity.add(browser);
        return browser;
    }

    @Override
    public boolean getTransacted() throws JMSException {
        return getAcknowledgeMode() == SESSION_TRANSACTED;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        return ifOpen(work.mode());
    }

    @Override
    public void commit() throws JMSException {
        finish("commit", work::commit);
    }

    @Override
    public void rollback() throws JMSException {
        finish("roll back", work::rollback);
    }

    @Override
    public void recover() throws JMSException {
        if (getTransacted()) {
            throw new IllegalStateException("A transacted session cannot recover; roll it back");
        }
        connection.run(work::rollback);
    }

    @Override
    public void close() throws JMSException {
        activity.requireOutsideCallbacks("close its own session");
        activity.endDelivery();
        activity.awaitCallbacks();
        connection.run(this::shutDown);
    }

    @Override
    public @Nullable MessageListener getMessageListener() throws JMSException {
        requireOpen();
        return listener.get();
    }

    @Override
    public void setMessageListener(@Nullable MessageListener replacement) throws JMSException {
        requireOpen();
        connection.requireStandalone("setMessageListener");
        listener.set(replacement);
    }

    /** Quiet on a closed session, since a server may close one that it has been asked to start. */
    @Override
    public void run() {
        if (connection.isInContainer()) {
            Errors.runUnchecked(() -> connection.requireStandalone("Session.run"));
        }
        listener.run();
    }

    /** Puts a new consumer under the session's start, stop and close. */
    final <R extends Receiver> R enrol(R consumer) throws JMSException {
        synchronized (this) {
            if (!closed.get()) {
                activity.add(consumer);
                return consumer;
            }
        }
        consumer.close();
        throw Errors.closed("session");
    }

    /** Only the completion listener's call is asynchronous, so order is kept and every failure is thrown. */
    final void send(
            Destination destination, Message message, SendOptions options, @Nullable Consumer<Message> completion)
            throws JMSException {
        requireOpen();
        if (completion != null) {
            connection.requireStandalone("an asynchronous send");
        }
        String queue = JmsQueue.nameOf(destination);
        Envelope envelope = options.applyTo(Outgoing.envelope(Outgoing.require(message)));
        options.stamp(message, destination, connection.call(() -> work.put(queue, envelope)));
        if (completion != null) {
            activity.completions().submit(() -> completion.accept(message));
        }
    }

    final JmsMessage received(Delivery delivery) {
        return Incoming.message(delivery, connection.temporaries(), this::acknowledge);
    }

    final void acknowledge() throws JMSException {
        if (getAcknowledgeMode() == CLIENT_ACKNOWLEDGE) {
            connection.run(work::commit);
        }
    }

    final JmsConnection connection() {
        return connection;
    }

    final SessionActivity activity() {
        return activity;
    }

    final SessionListener listener() {
        return listener;
    }

    final SessionWork work() {
        return work;
    }

    /** The last step of closing. */
    final void shutDown() {
        synchronized (this) {
            if (closed.getAndSet(true)) {
                return;
            }
        }
        try {
            activity.closeAll();
            listener.unload();
        } finally {
            connection.remove(this);
            work.close();
        }
    }

    final void requireOpen() throws JMSException {
        if (closed.get()) {
            throw Errors.closed("session");
        }
    }

    private void finish(String verb, Runnable outcome) throws JMSException {
        if (!getTransacted()) {
            String advice = connection.isInContainer()
                    ? "in a container, use a JTA transaction"
                    : "create it with SESSION_TRANSACTED";
            throw new IllegalStateException("The session has no local transaction to " + verb + "; " + advice);
        }
        activity.requireOutsideCompletion(verb + " its own session");
        activity.completions().drain();
        connection.run(outcome);
    }

    private <T> T ifOpen(T value) throws JMSException {
        requireOpen();
        return value;
    }
}
