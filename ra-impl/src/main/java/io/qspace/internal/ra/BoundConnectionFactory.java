package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.internal.jms.ContainerJms;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.resource.spi.ConnectionManager;

/** The Jakarta Messaging factory in a container. */
public final class BoundConnectionFactory extends BoundFactory
        implements QueueConnectionFactory, TopicConnectionFactory {
    private static final long serialVersionUID = 1L;

    public BoundConnectionFactory(PooledFactory factory, ConnectionManager pool) {
        super(factory, pool);
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return connect(SignOn.NONE);
    }

    @Override
    public QueueConnection createQueueConnection(String user, String password) throws JMSException {
        return connect(SignOn.of(user, password));
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return (TopicConnection) createConnection();
    }

    @Override
    public TopicConnection createTopicConnection(String user, String password) throws JMSException {
        return (TopicConnection) createConnection(user, password);
    }

    @Override
    public Connection createConnection() throws JMSException {
        return createQueueConnection();
    }

    @Override
    public Connection createConnection(String user, String password) throws JMSException {
        return createQueueConnection(user, password);
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(String user, String password) {
        return createContext(user, password, JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(String user, String password, int sessionMode) {
        return context(SignOn.of(user, password), sessionMode);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return context(SignOn.NONE, sessionMode);
    }

    private QueueConnection connect(SignOn signOn) throws JMSException {
        try {
            return (QueueConnection) allocate(signOn);
        } catch (QSpaceException e) {
            throw ContainerJms.translate(e);
        }
    }

    private JMSContext context(SignOn signOn, int sessionMode) {
        try {
            return ContainerJms.context(connect(signOn), sessionMode);
        } catch (JMSException e) {
            throw ContainerJms.unchecked(e);
        }
    }
}
