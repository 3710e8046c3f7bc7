package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import jakarta.jms.ConnectionMetaData;
import jakarta.jms.ExceptionListener;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicSession;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A connection. Thread-safe. Its monitor orders starting, stopping and the creation of sessions, and is never held
 * while waiting for a listener.
 */
class JmsConnection implements PoolMethods {
    private final Host host;
    private final Domain domain;
    private final Temporaries temporaries;
    private final Set<JmsSession> sessions = ConcurrentHashMap.newKeySet();
    private final Alarms alarms = new Alarms();
    private volatile boolean closed;

    private @Nullable String clientId;
    private @Nullable ClientId claim;
    private @Nullable String origin;
    private boolean used;
    private boolean closing;
    private Flow flow = Flow.STOPPED;

    JmsConnection(Host host, Domain domain) {
        this(host, domain, null);
    }

    /** A client id given here is a pool's, and so not kept from other connections. */
    JmsConnection(Host host, Domain domain, @Nullable String clientId) {
        this.host = host;
        this.domain = domain;
        this.clientId = clientId;
        this.temporaries = new Temporaries(this, host);
        if (!host.isContainer()) {
            host.control().whenLost(alarms::reportIfLoss);
        }
    }

    @Override
    public final JmsConnection connection() {
        return this;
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
        return openSession(Domain.QUEUES, modeOf(transacted, acknowledgeMode));
    }

    @Override
    public TopicSession createTopicSession(boolean transacted, int acknowledgeMode) throws JMSException {
        return openSession(Domain.TOPICS, modeOf(transacted, acknowledgeMode));
    }

    @Override
    public JmsSession createSession(int sessionMode) throws JMSException {
        return openSession(Domain.ANY, sessionMode);
    }

    @Override
    public synchronized @Nullable String getClientID() throws JMSException {
        requireOpen();
        return clientId;
    }

    @Override
    public synchronized void setClientID(String id) throws JMSException {
        requireStandalone("setClientID");
        if (clientId != null || used) {
            throw new IllegalStateException("A client id can be set once, in the URL or before the connection is used");
        }
        claim = ClientId.claim(call(() -> host.control().identity()), id);
        clientId = id;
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

    final Temporaries temporaries() {
        return temporaries;
    }

    final Domain domain() {
        return domain;
    }

    /** Returns what {@code noLocal} knows this connection's publications by. Asked once the client id is settled. */
    final synchronized String origin() {
        if (origin == null) {
            origin = clientId != null ? "client:" + clientId : "connection:" + UUID.randomUUID();
        }
        return origin;
    }

    final Alarms alarms() {
        return alarms;
    }

    final boolean hasConsumerOn(String name) {
        return sessions.stream().anyMatch(session -> session.activity().hasConsumerOn(name));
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

    private JmsSession openSession(Domain sessionDomain, int sessionMode) throws JMSException {
        requireOpen();
        int mode = effectiveMode(sessionMode);
        return add(() -> new JmsSession(this, sessionDomain, new SessionWork(host.lease(), mode)));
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
        return true;
    }

    /** Comes last, so that the id's next holder finds its subscriptions free. */
    private synchronized void releaseClientId() {
        if (claim != null) {
            claim.release();
        }
    }

    private void release() {
        try {
            sessions.forEach(JmsSession::shutDown);
            temporaries.deleteAll();
        } finally {
            releaseClientId();
            host.close();
        }
    }
}
