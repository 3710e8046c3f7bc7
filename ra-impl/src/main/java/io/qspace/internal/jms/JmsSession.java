package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.BytesMessage;
import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageListener;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A session. For one thread at a time, except that any may close it; the monitor keeps a consumer from missing that. */
class JmsSession implements QueueMethods, TopicMethods {
    private final JmsConnection connection;
    private final Domain domain;
    private final SessionWork work;
    private final SessionActivity activity = new SessionActivity();
    private final SessionListener listener = new SessionListener(this);
    private final AtomicBoolean closed = new AtomicBoolean();

    JmsSession(JmsConnection connection, Domain domain, SessionWork work) {
        this.connection = connection;
        this.domain = domain;
        this.work = work;
    }

    @Override
    public final JmsSession session() {
        return this;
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
    public JmsProducer createProducer(@Nullable Destination destination) throws JMSException {
        requireOpen();
        if (destination != null) {
            Address address = Address.of(destination);
            connection.run(() -> requireExisting(address));
        }
        return new JmsProducer(this, destination);
    }

    @Override
    public MessageConsumer createConsumer(Destination destination) throws JMSException {
        return createConsumer(destination, null);
    }

    @Override
    public MessageConsumer createConsumer(Destination destination, @Nullable String selector) throws JMSException {
        return createConsumer(destination, selector, false);
    }

    @Override
    public JmsConsumer createConsumer(Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        requireOpen();
        return consume(Source.of(connection, destination, selector, noLocal));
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

    final JmsConsumer consume(Source source) throws JMSException {
        return enrol(source, reader -> new JmsConsumer(this, source, reader));
    }

    /** In a container a reader lasts for one receive, though triggers must see one consumer throughout. */
    final QueueReader openReader(Source source) {
        return source.open(work.space(), connection.isInContainer() ? Access.ONE_CALL : Access.INPUT);
    }

    /** Opens a source for a new consumer, and puts that under the session's start, stop and close. */
    final <R extends Receiver> R enrol(Source source, Function<QueueReader, R> kind) throws JMSException {
        connection.temporaries().requireReadable(source.address());
        R consumer;
        try {
            consumer = connection.call(() -> kind.apply(openReader(source)));
        } catch (JMSException e) {
            source.close(work);
            throw e;
        }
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
        Address address = Address.of(destination);
        SendOptions effective = options.at(address);
        Envelope envelope = effective.applyTo(Outgoing.envelope(Outgoing.require(message)));
        Receipt receipt = connection.call(() -> address.isTopic()
                ? work.publish(address.name(), envelope, connection.origin())
                : work.put(address.target(), envelope));
        effective.stamp(message, destination, receipt);
        if (completion != null) {
            Outgoing.makeReadable(message);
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

    final void require(Domain needed, String method) throws JMSException {
        requireOpen();
        domain.require(needed, method);
    }

    /** A topic needs no definition, and a name that leads to no local queue may still take messages. */
    private void requireExisting(Address address) {
        try {
            if (!address.isTopic() || address.isTemporary()) {
                work.space()
                        .administer(new Command.DescribeQueue(address.isTopic() ? address.name() : address.target()));
            }
        } catch (QSpaceException e) {
            if (e.reason() != Reason.WRONG_OBJECT_TYPE) {
                throw e;
            }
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
