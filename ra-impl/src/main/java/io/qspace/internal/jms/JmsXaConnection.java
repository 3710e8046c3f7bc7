package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;

/** A connection whose sessions can join global transactions in Java SE. */
final class JmsXaConnection extends JmsConnection implements XAQueueConnection {
    private final StandaloneHost host;
    private final Stragglers stragglers;

    JmsXaConnection(StandaloneHost host, Stragglers stragglers) {
        super(host);
        this.host = host;
        this.stragglers = stragglers;
    }

    @Override
    public JmsXaSession createXASession() throws JMSException {
        return add(() -> new JmsXaSession(this, new SessionResource(host.openLink(), host::reopenLink, stragglers)));
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return createXASession();
    }
}
