package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.ConnectionConsumer;
import jakarta.jms.JMSException;
import jakarta.jms.ServerSession;
import jakarta.jms.ServerSessionPool;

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

    /** Takes over the session. */
    JmsConnectionConsumer(JmsSession session, Source source, ServerSessionPool pool) {
        this.session = session;
        this.source = source;
        this.pool = pool;
        reader = source.open(session.work());
        claims = new ClaimLoop(session, source, reader, this::pass);
        claims.begin();
    }

    @Override
    public ServerSessionPool getServerSessionPool() throws JMSException {
        session.requireOpen();
        return pool;
    }

    @Override
    public void close() {
        endReceives();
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
