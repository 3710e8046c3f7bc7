package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicSession;

/** A connection whose sessions can join global transactions in Java SE. */
final class JmsXaConnection extends JmsConnection implements XAQueueConnection, XATopicConnection {
    private final StandaloneHost host;
    private final Stragglers stragglers;

    JmsXaConnection(StandaloneHost host, Domain domain, Stragglers stragglers) {
        super(host, domain);
        this.host = host;
        this.stragglers = stragglers;
    }

    @Override
    public JmsXaSession createXASession() throws JMSException {
        return openXaSession(Domain.ANY);
    }

    @Override
    public XAQueueSession createXAQueueSession() throws JMSException {
        return openXaSession(Domain.QUEUES);
    }

    @Override
    public XATopicSession createXATopicSession() throws JMSException {
        return openXaSession(Domain.TOPICS);
    }

    private JmsXaSession openXaSession(Domain domain) throws JMSException {
        return add(() -> new JmsXaSession(
                this, domain, new SessionResource(host.openLink(), host.visitor(), host::reopenLink, stragglers)));
    }
}
