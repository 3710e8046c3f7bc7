package io.qspace.internal.jms;

import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XASession;
import javax.transaction.xa.XAResource;

/** A context over an XA session. */
final class JmsXaContext extends JmsContext implements XAJMSContext {
    private final JmsXaConnection connection;

    JmsXaContext(JmsXaConnection connection) {
        super(connection, SESSION_TRANSACTED);
        this.connection = connection;
    }

    @Override
    JmsSession openSession() throws JMSException {
        return connection.createXASession();
    }

    @Override
    public JMSContext getContext() {
        return this;
    }

    @Override
    public XAResource getXAResource() {
        return ((XASession) Errors.callUnchecked(this::session)).getXAResource();
    }
}
