package io.qspace.internal.jms;

import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import jakarta.jms.StreamMessage;
import jakarta.jms.TemporaryQueue;
import jakarta.jms.TemporaryTopic;
import jakarta.jms.TextMessage;
import jakarta.jms.Topic;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The simplified API: one session, on a connection that closes with the last context that shares it. */
class JmsContext implements ConsumerMethods {
    private final JmsConnection connection;
    private final AtomicInteger sharers;
    private final int sessionMode;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean autoStart = true;

    /** Guarded by this. Created on first use, since a client id can only be set before there is a session. */
    private @Nullable JmsSession session;

    JmsContext(JmsConnection connection, int sessionMode) {
        this(connection, new AtomicInteger(), sessionMode);
    }

    private JmsContext(JmsConnection connection, AtomicInteger sharers, int sessionMode) {
        this.connection = connection;
        this.sharers = sharers;
        this.sessionMode = sessionMode;
        sharers.incrementAndGet();
    }

    /** Takes over the connection, and closes it if the mode is refused. */
    static JmsContext over(JmsConnection connection, int sessionMode) {
        try {
            return new JmsContext(connection, connection.effectiveMode(sessionMode));
        } catch (JMSException e) {
            Errors.runUnchecked(connection::close);
            throw Errors.unchecked(e);
        }
    }

    JmsSession openSession() throws JMSException {
        return connection.createSession(sessionMode);
    }

    final synchronized JmsSession session() throws JMSException {
        requireOpen();
        if (session == null) {
            session = openSession();
        }
        return session;
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return Errors.callUnchecked(() -> {
            connection().requireStandalone("JMSContext.createContext");
            return new JmsContext(connection, sharers, connection.effectiveMode(sessionMode));
        });
    }

    @Override
    public void close() {
        Errors.runUnchecked(() -> {
            JmsSession opened = openedSession();
            if (sharers.get() == 1 && !closed.get()) {
                connection.close();
            } else if (opened != null) {
                opened.close();
            }
            if (closed.compareAndSet(false, true) && sharers.decrementAndGet() == 0) {
                connection.close();
            }
        });
    }

    @Override
    public JMSProducer createProducer() {
        return Errors.callUnchecked(() -> new JmsContextProducer(session()));
    }

    @Override
    public JMSConsumer consume(Opening opening) {
        return Errors.callUnchecked(() -> {
            JmsConsumer consumer = opening.in(session());
            if (autoStart) {
                connection.start();
            }
            return new JmsContextConsumer(consumer);
        });
    }

    @Override
    public QueueBrowser createBrowser(Queue queue) {
        return Errors.callUnchecked(() -> session().createBrowser(queue));
    }

    @Override
    public QueueBrowser createBrowser(Queue queue, @Nullable String selector) {
        return Errors.callUnchecked(() -> session().createBrowser(queue, selector));
    }

    @Override
    public Queue createQueue(String name) {
        return Errors.callUnchecked(() -> session().createQueue(name));
    }

    @Override
    public TemporaryQueue createTemporaryQueue() {
        return Errors.callUnchecked(() -> session().createTemporaryQueue());
    }

    @Override
    public Topic createTopic(String name) {
        return Errors.callUnchecked(() -> session().createTopic(name));
    }

    @Override
    public TemporaryTopic createTemporaryTopic() {
        return Errors.callUnchecked(() -> session().createTemporaryTopic());
    }

    @Override
    public void unsubscribe(String name) {
        Errors.runUnchecked(() -> session().unsubscribe(name));
    }

    @Override
    public BytesMessage createBytesMessage() {
        return Errors.callUnchecked(() -> session().createBytesMessage());
    }

    @Override
    public MapMessage createMapMessage() {
        return Errors.callUnchecked(() -> session().createMapMessage());
    }

    @Override
    public Message createMessage() {
        return Errors.callUnchecked(() -> session().createMessage());
    }

    @Override
    public ObjectMessage createObjectMessage() {
        return Errors.callUnchecked(() -> session().createObjectMessage());
    }

    @Override
    public ObjectMessage createObjectMessage(@Nullable Serializable object) {
        return Errors.callUnchecked(() -> session().createObjectMessage(object));
    }

    @Override
    public StreamMessage createStreamMessage() {
        return Errors.callUnchecked(() -> session().createStreamMessage());
    }

    @Override
    public TextMessage createTextMessage() {
        return Errors.callUnchecked(() -> session().createTextMessage());
    }

    @Override
    public TextMessage createTextMessage(@Nullable String text) {
        return Errors.callUnchecked(() -> session().createTextMessage(text));
    }

    @Override
    public boolean getTransacted() {
        return Errors.callUnchecked(() -> session().getTransacted());
    }

    @Override
    public int getSessionMode() {
        return Errors.callUnchecked(() -> session().getAcknowledgeMode());
    }

    @Override
    public void commit() {
        Errors.runUnchecked(() -> session().commit());
    }

    @Override
    public void rollback() {
        Errors.runUnchecked(() -> session().rollback());
    }

    @Override
    public void recover() {
        Errors.runUnchecked(() -> session().recover());
    }

    @Override
    public void acknowledge() {
        Errors.runUnchecked(() -> session().acknowledge());
    }

    @Override
    public @Nullable String getClientID() {
        return Errors.findUnchecked(() -> connection().getClientID());
    }

    @Override
    public void setClientID(String id) {
        Errors.runUnchecked(() -> connection().setClientID(id));
    }

    @Override
    public ConnectionMetaData getMetaData() {
        return Errors.callUnchecked(() -> connection().getMetaData());
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() {
        return Errors.findUnchecked(() -> connection().getExceptionListener());
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) {
        Errors.runUnchecked(() -> connection().setExceptionListener(listener));
    }

    @Override
    public void start() {
        Errors.runUnchecked(() -> connection().start());
    }

    @Override
    public void stop() {
        Errors.runUnchecked(() -> connection().stop());
    }

    @Override
    public void setAutoStart(boolean autoStart) {
        Errors.runUnchecked(this::requireOpen);
        this.autoStart = autoStart;
    }

    @Override
    public boolean getAutoStart() {
        Errors.runUnchecked(this::requireOpen);
        return autoStart;
    }

    private synchronized @Nullable JmsSession openedSession() {
        return session;
    }

    private JmsConnection connection() throws JMSException {
        requireOpen();
        return connection;
    }

    private void requireOpen() throws JMSException {
        if (closed.get()) {
            throw Errors.closed("context");
        }
    }
}
