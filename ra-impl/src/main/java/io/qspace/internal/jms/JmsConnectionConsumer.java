package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.Reason;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;
import org.jspecify.annotations.Nullable;

/**
 * Waits for messages in a session of its own, and passes each to a session from the server's pool. It dequeues nothing
 * itself. Neither stopping nor closing waits for the pool, which may block for good. Thread-safe.
 */
final class JmsConnectionConsumer implements ConnectionConsumer, Receiver {
    private final JmsSession session;
    private final Source source;
    private final ServerSessionPool pool;
    private final QueueReader reader;
    private final ClaimLoop claims;

    private JmsConnectionConsumer(JmsSession session, Source source, ServerSessionPool pool, QueueReader reader) {
        this.session = session;
        this.source = source;
        this.pool = pool;
        this.reader = reader;
        claims = new ClaimLoop(session, source, reader, this::pass);
        claims.begin();
    }

    /** A session is loaded with one message at a time, which any {@code maxMessages} allows. */
    static JmsConnectionConsumer open(
            JmsConnection connection, Source source, @Nullable ServerSessionPool pool, int maxMessages)
            throws JMSException {
        if (pool == null || maxMessages < 1) {
            throw new JMSException(
                    "The consumer of %s has pool %s and maxMessages %d; give a pool and at least 1"
                            .formatted(source, pool, maxMessages),
                    Reason.INVALID_ARGUMENT.name());
        }
        JmsSession own = connection.createSession();
        try {
            return own.enrol(source, reader -> new JmsConnectionConsumer(own, source, pool, reader));
        } catch (JMSException e) {
            own.close();
            throw e;
        }
    }

    @Override
    public ServerSessionPool getServerSessionPool() throws JMSException {
        session.requireOpen();
        return pool;
    }

    @Override
    public void close() {
        endReceives();
        source.close(session.work());
        session.shutDown();
    }

    @Override
    public void flow(Flow next) {
        claims.flow(next);
    }

    @Override
    public void endReceives() {
        claims.retire();
        reader.close();
    }

    @Override
    public Source source() {
        return source;
    }

    /** The claim is given up first, so that other consumers can have the message while the pool is empty. */
    private void pass(Delivery claimed) throws JMSException {
        reader.release();
        try {
            ServerSession server = pool.getServerSession();
            try {
                load(server, claimed);
            } finally {
                // Running is the only way back to the pool, even with nothing to deliver.
                server.start();
            }
        } catch (RuntimeException e) {
            throw Errors.failed("The consumer of " + source + " could not use a session from its pool", e);
        }
    }

    private void load(ServerSession server, Delivery wanted) throws JMSException {
        if (!(server.getSession() instanceof JmsSession target)) {
            throw new JMSException("The pool gave a " + server.getSession() + "; give a session of this connection");
        }
        if (claims.isStarted()) {
            target.listener().load(wanted);
        }
    }
}
