package io.qspace.internal.jms;

import jakarta.jms.JMSException;
import jakarta.jms.QueueSession;
import jakarta.jms.Session;
import jakarta.jms.TopicSession;
import jakarta.jms.TransactionInProgressException;
import jakarta.jms.XAQueueSession;
import jakarta.jms.XATopicSession;
import javax.transaction.xa.XAResource;

/** A session whose work belongs to its resource's branch. Outside a branch, each call commits by itself. */
final class JmsXaSession extends JmsSession implements XAQueueSession, XATopicSession {
    private final SessionResource resource;

    JmsXaSession(JmsConnection connection, Domain domain, SessionResource resource) {
        super(connection, domain, new SessionWork(resource.lease(), AUTO_ACKNOWLEDGE));
        this.resource = resource;
    }

    @Override
    public XAResource getXAResource() {
        return resource;
    }

    @Override
    public Session getSession() throws JMSException {
        return getQueueSession();
    }

    @Override
    public QueueSession getQueueSession() throws JMSException {
        requireOpen();
        return this;
    }

    @Override
    public TopicSession getTopicSession() throws JMSException {
        requireOpen();
        return this;
    }

    @Override
    public int getAcknowledgeMode() throws JMSException {
        requireOpen();
        return SESSION_TRANSACTED;
    }

    @Override
    public void commit() throws JMSException {
        throw notOursTo("commit");
    }

    @Override
    public void rollback() throws JMSException {
        throw notOursTo("roll back");
    }

    private JMSException notOursTo(String verb) throws JMSException {
        requireOpen();
        return new TransactionInProgressException("An XA session cannot " + verb + "; ask its transaction manager to");
    }
}
