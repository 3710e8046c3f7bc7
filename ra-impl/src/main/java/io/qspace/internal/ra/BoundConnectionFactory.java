package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.internal.jms.ContainerJms;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.resource.spi.ConnectionManager;

/** The Jakarta Messaging factory in a container. An embedded space trusts its JVM, so credentials are not used. */
public final class BoundConnectionFactory extends BoundFactory
        implements QueueConnectionFactory, TopicConnectionFactory {
    private static final long serialVersionUID = 1L;

    public BoundConnectionFactory(PooledFactory factory, ConnectionManager pool) {
        super(factory, pool);
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        try {
            return (QueueConnection) allocate();
        } catch (QSpaceException e) {
            throw ContainerJms.translate(e);
        }
    }

    @Override
    public QueueConnection createQueueConnection(String user, String password) throws JMSException {
        return createQueueConnection();
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return (TopicConnection) createConnection();
    }

    @Override
    public TopicConnection createTopicConnection(String user, String password) throws JMSException {
        return createTopicConnection();
    }

    @Override
    public Connection createConnection() throws JMSException {
        return createQueueConnection();
    }

    @Override
    public Connection createConnection(String user, String password) throws JMSException {
        return createQueueConnection();
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(String user, String password) {
        return createContext();
    }

    @Override
    public JMSContext createContext(String user, String password, int sessionMode) {
        return createContext(sessionMode);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        try {
            return ContainerJms.context(createConnection(), sessionMode);
        } catch (JMSException e) {
            throw new JMSRuntimeException(e.getMessage(), e.getErrorCode(), e);
        }
    }
}
