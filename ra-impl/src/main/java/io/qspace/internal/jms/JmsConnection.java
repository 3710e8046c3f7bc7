package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.Destination;
import jakarta.jms.ExceptionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueSession;
import jakarta.jms.ServerSessionPool;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A connection. Thread-safe. Its monitor orders starting, stopping and the creation of sessions, and is never held
 * while waiting for a listener.
 */
class JmsConnection implements QueueConnection {
    private final Host host;
    private final TemporaryQueues temporaries;
    private final Set<JmsSession> sessions = ConcurrentHashMap.newKeySet();
    private final Alarms alarms = new Alarms();
    private volatile boolean closed;

    private @Nullable ClientId clientId;
    private boolean used;
    private boolean closing;
    private Flow flow = Flow.STOPPED;

    JmsConnection(Host host) {
        this.host = host;
        this.temporaries = new TemporaryQueues(this, host);
    }

    @Override
    public JmsSession createSession() throws JMSException {
        return createSession(Session.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JmsSession createSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return createSession(modeOf(transacted, acknowledgeMode));
    }

    @Override
    public QueueSession createQueueSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return createSession(transacted, acknowledgeMode);
    }

    @Override
    public JmsSession createSession(int sessionMode) throws JMSException {
        int mode = effectiveMode(sessionMode);
        return add(() -> new JmsSession(this, new SessionWork(host.lease(), mode)));
    }

    @Override
    public synchronized @Nullable String getClientID() throws JMSException {
        requireOpen();
        return clientId == null ? null : clientId.id();
    }

    @Override
    public synchronized void setClientID(String id) throws JMSException {
        requireStandalone("setClientID");
        if (clientId != null || used) {
            throw new IllegalStateException("A client id can be set once, in the URL or before the connection is used");
        }
        clientId = ClientId.claim(call(() -> host.control().identity()), id);
    }

    @Override
    public ConnectionMetaData getMetaData() throws JMSException {
        requireOpen();
        return new JmsMetaData();
    }

    @Override
    public @Nullable ExceptionListener getExceptionListener() throws JMSException {
        requireOpen();
        return alarms.listener();
    }

    @Override
    public void setExceptionListener(@Nullable ExceptionListener listener) throws JMSException {
        requireStandalone("setExceptionListener");
        alarms.listener(listener);
    }

    @Override
    public synchronized void start() throws JMSException {
        requireOpen();
        if (!closing) {
            changeFlow(Flow.STARTED);
        }
    }

    @Override
    public void stop() throws JMSException {
        requireStandalone("stop");
        for (JmsSession session : sessions) {
            session.activity().requireOutsideListener("stop its own connection");
        }
        haltListeners();
        sessions.forEach(session -> session.activity().awaitListener());
        synchronized (this) {
            if (flow == Flow.STOPPING) {
                changeFlow(Flow.STOPPED);
            }
        }
    }

    @Override
    public void close() throws JMSException {
        for (JmsSession session : sessions) {
            session.activity().requireOutsideCallbacks("close its own connection");
        }
        synchronized (this) {
            closing = true;
            haltListeners();
        }
        // Running listeners may use any session, so none closes until all of them have returned.
        sessions.forEach(session -> session.activity().endDelivery());
        sessions.forEach(session -> session.activity().awaitCallbacks());
        if (markClosed()) {
            run(this::release);
        }
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Destination destination, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        requireStandalone("createConnectionConsumer");
        return consumeForPool(pool, maxMessages, Source.of(destination, selector));
    }

    @Override
    public ConnectionConsumer createConnectionConsumer(
            Queue queue, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        return createConnectionConsumer((Destination) queue, selector, pool, maxMessages);
    }

    @Override
    public ConnectionConsumer createSharedConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public ConnectionConsumer createDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Errors.noTopics();
    }

    @Override
    public ConnectionConsumer createSharedDurableConnectionConsumer(
            Topic topic, String name, String selector, ServerSessionPool pool, int maxMessages) throws JMSException {
        throw Errors.noTopics();
    }

    /** In a container a session follows the JTA transaction, and without one acknowledges by itself. */
    final int effectiveMode(int mode) throws JMSException {
        if (isInContainer()) {
            return mode == Session.DUPS_OK_ACKNOWLEDGE ? mode : Session.AUTO_ACKNOWLEDGE;
        }
        if (mode < Session.SESSION_TRANSACTED || mode > Session.DUPS_OK_ACKNOWLEDGE) {
            throw new JMSException("The session mode is " + mode
                    + "; use AUTO_ACKNOWLEDGE, CLIENT_ACKNOWLEDGE, DUPS_OK_ACKNOWLEDGE or SESSION_TRANSACTED");
        }
        return mode;
    }

    final synchronized <S extends JmsSession> S add(Supplier<S> opener) throws JMSException {
        requireOpen();
        if (isInContainer() && !sessions.isEmpty()) {
            throw new IllegalStateException(
                    "In a Jakarta EE container a connection has one session at a time; close the other first");
        }
        S session = call(opener);
        used = true;
        session.activity().flow(flow);
        sessions.add(session);
        return session;
    }

    final void remove(JmsSession session) {
        sessions.remove(session);
    }

    final TemporaryQueues temporaries() {
        return temporaries;
    }

    final Alarms alarms() {
        return alarms;
    }

    final boolean hasConsumerOn(String queue) {
        return sessions.stream().anyMatch(session -> session.activity().hasConsumerOn(queue));
    }

    final boolean isInContainer() {
        return host.isContainer();
    }

    final void requireOpen() throws JMSException {
        if (closed) {
            throw Errors.closed("connection");
        }
    }

    final void requireStandalone(String what) throws JMSException {
        requireOpen();
        if (isInContainer()) {
            throw new IllegalStateException("Jakarta EE does not allow " + what + " in a web or EJB container");
        }
    }

    /** Calls the space. If that shows it to have stopped, the exception listener hears of it too. */
    final <T> T call(Supplier<T> call) throws JMSException {
        try {
            return call.get();
        } catch (QSpaceException e) {
            alarms.reportIfLoss(e);
            throw Errors.translate(e);
        }
    }

    final void run(Runnable action) throws JMSException {
        call(() -> {
            action.run();
            return true;
        });
    }

    /** A mode of 0 without a transaction is common in applications written for other providers, and means automatic. */
    private static int modeOf(boolean transacted, int acknowledgeMode) {
        if (transacted) {
            return Session.SESSION_TRANSACTED;
        }
        return acknowledgeMode == Session.SESSION_TRANSACTED ? Session.AUTO_ACKNOWLEDGE : acknowledgeMode;
    }

    private ConnectionConsumer consumeForPool(@Nullable ServerSessionPool pool, int maxMessages, Source source)
            throws JMSException {
        if (pool == null || maxMessages < 1) {
            throw new JMSException(
                    "The consumer of %s has pool %s and maxMessages %d; give a pool and at least 1"
                            .formatted(source, pool, maxMessages),
                    Reason.INVALID_ARGUMENT.name());
        }
        temporaries.requireReadable(source.name());
        JmsSession own = createSession();
        try {
            return own.enrol(call(() -> new JmsConnectionConsumer(own, source, pool)));
        } catch (JMSException e) {
            own.close();
            throw e;
        }
    }

    private synchronized void haltListeners() {
        changeFlow(flow == Flow.STOPPED ? Flow.STOPPED : Flow.STOPPING);
    }

    private void changeFlow(Flow next) {
        used = true;
        flow = next;
        sessions.forEach(session -> session.activity().flow(next));
    }

    private synchronized boolean markClosed() {
        if (closed) {
            return false;
        }
        closed = true;
        alarms.silence();
        if (clientId != null) {
            clientId.release();
        }
        return true;
    }

    private void release() {
        try {
            sessions.forEach(JmsSession::shutDown);
            temporaries.deleteAll();
        } finally {
            host.close();
        }
    }
}
