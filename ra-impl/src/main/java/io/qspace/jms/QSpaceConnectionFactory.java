package io.qspace.jms;

import io.qspace.internal.jms.References;
import io.qspace.internal.jms.StandaloneJms;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.QueueConnection;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.jms.XAConnection;
import jakarta.jms.XAConnectionFactory;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XAQueueConnectionFactory;
import jakarta.jms.XATopicConnection;
import jakarta.jms.XATopicConnectionFactory;
import java.io.Serializable;
import javax.naming.Reference;
import javax.naming.Referenceable;

/**
 * The Jakarta Messaging connection factory for Java SE: plain, queue, topic and XA in one. Thread-safe.
 *
 * <pre>{@code
 * try (var factory = new QSpaceConnectionFactory("qspace:file:data?autoCreate=true");
 *         JMSContext context = factory.createContext()) {
 *     context.createProducer().send(context.createQueue("ORDERS"), "hello");
 * }
 * }</pre>
 *
 * <p>The first connection opens the space, which then stays open until the factory and all its connections are closed.
 * A space has no users, so a user name and password are accepted and not checked. The serialized form is the URL.
 */
public final class QSpaceConnectionFactory
        implements ConnectionFactory,
                QueueConnectionFactory,
                TopicConnectionFactory,
                XAConnectionFactory,
                XAQueueConnectionFactory,
                XATopicConnectionFactory,
                Serializable,
                Referenceable,
                AutoCloseable {
    private static final long serialVersionUID = 1L;

    private final String url;
    private final transient StandaloneJms connections;

    /**
     * Creates a factory for the space at a URL such as {@code qspace:file:DIR}, without opening it.
     *
     * @throws JMSRuntimeException if the URL is malformed or has an unknown option
     */
    public QSpaceConnectionFactory(String url) {
        this.url = url;
        this.connections = new StandaloneJms(url);
    }

    @Override
    public Connection createConnection() throws JMSException {
        return connections.connection();
    }

    @Override
    public Connection createConnection(String userName, String password) throws JMSException {
        return createConnection();
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return connections.queueConnection();
    }

    @Override
    public QueueConnection createQueueConnection(String userName, String password) throws JMSException {
        return createQueueConnection();
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return connections.topicConnection();
    }

    @Override
    public TopicConnection createTopicConnection(String userName, String password) throws JMSException {
        return createTopicConnection();
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(String userName, String password) {
        return createContext();
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return connections.context(sessionMode);
    }

    @Override
    public JMSContext createContext(String userName, String password, int sessionMode) {
        return createContext(sessionMode);
    }

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return connections.xaConnection();
    }

    @Override
    public XAConnection createXAConnection(String userName, String password) throws JMSException {
        return createXAConnection();
    }

    @Override
    public XAQueueConnection createXAQueueConnection() throws JMSException {
        return connections.xaQueueConnection();
    }

    @Override
    public XAQueueConnection createXAQueueConnection(String userName, String password) throws JMSException {
        return createXAQueueConnection();
    }

    @Override
    public XATopicConnection createXATopicConnection() throws JMSException {
        return connections.xaTopicConnection();
    }

    @Override
    public XATopicConnection createXATopicConnection(String userName, String password) throws JMSException {
        return createXATopicConnection();
    }

    @Override
    public XAJMSContext createXAContext() {
        return connections.xaContext();
    }

    @Override
    public XAJMSContext createXAContext(String userName, String password) {
        return createXAContext();
    }

    /** Returns the URL, as {@link QSpaceObjectFactory} reads it. */
    @Override
    public Reference getReference() {
        return References.to(QSpaceConnectionFactory.class, References.URL, url);
    }

    /** Gives up the space and refuses new connections. Those already open work on. Harmless when repeated. */
    @Override
    public void close() {
        connections.close();
    }

    @Override
    public String toString() {
        return "QSpaceConnectionFactory[" + url + "]";
    }

    private Object readResolve() {
        return new QSpaceConnectionFactory(url);
    }
}
