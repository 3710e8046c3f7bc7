package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;

/** A connection whose sessions can join global transactions in Java SE. */
final class JmsXaConnection extends JmsConnection implements XAQueueConnection {
    private final StandaloneHost host;

    JmsXaConnection(StandaloneHost host) {
        super(host);
        this.host = host;
    }

    @Override
    public JmsXaSession createXASession() throws JMSException {
        return add(() -> new JmsXaSession(this, new SessionResource(host.openLink(), host::reopenLink)));
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return createXASession();
    }
}
