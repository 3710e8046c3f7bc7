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
import org.jspecify.annotations.Nullable;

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
 * A user name and password that are given to a method take the place of the URL's. The serialized form is the URL, with
 * any password in it.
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
        return connections.asInUrl().connection();
    }

    @Override
    public Connection createConnection(@Nullable String userName, @Nullable String password) throws JMSException {
        return connections.as(userName, password).connection();
    }

    @Override
    public QueueConnection createQueueConnection() throws JMSException {
        return connections.asInUrl().queueConnection();
    }

    @Override
    public QueueConnection createQueueConnection(@Nullable String userName, @Nullable String password)
            throws JMSException {
        return connections.as(userName, password).queueConnection();
    }

    @Override
    public TopicConnection createTopicConnection() throws JMSException {
        return connections.asInUrl().topicConnection();
    }

    @Override
    public TopicConnection createTopicConnection(@Nullable String userName, @Nullable String password)
            throws JMSException {
        return connections.as(userName, password).topicConnection();
    }

    @Override
    public JMSContext createContext() {
        return createContext(JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(@Nullable String userName, @Nullable String password) {
        return createContext(userName, password, JMSContext.AUTO_ACKNOWLEDGE);
    }

    @Override
    public JMSContext createContext(int sessionMode) {
        return connections.asInUrl().context(sessionMode);
    }

    @Override
    public JMSContext createContext(@Nullable String userName, @Nullable String password, int sessionMode) {
        return connections.as(userName, password).context(sessionMode);
    }

    @Override
    public XAConnection createXAConnection() throws JMSException {
        return connections.asInUrl().xaConnection();
    }

    @Override
    public XAConnection createXAConnection(@Nullable String userName, @Nullable String password) throws JMSException {
        return connections.as(userName, password).xaConnection();
    }

    @Override
    public XAQueueConnection createXAQueueConnection() throws JMSException {
        return connections.asInUrl().xaQueueConnection();
    }

    @Override
    public XAQueueConnection createXAQueueConnection(@Nullable String userName, @Nullable String password)
            throws JMSException {
        return connections.as(userName, password).xaQueueConnection();
    }

    @Override
    public XATopicConnection createXATopicConnection() throws JMSException {
        return connections.asInUrl().xaTopicConnection();
    }

    @Override
    public XATopicConnection createXATopicConnection(@Nullable String userName, @Nullable String password)
            throws JMSException {
        return connections.as(userName, password).xaTopicConnection();
    }

    @Override
    public XAJMSContext createXAContext() {
        return connections.asInUrl().xaContext();
    }

    @Override
    public XAJMSContext createXAContext(@Nullable String userName, @Nullable String password) {
        return connections.as(userName, password).xaContext();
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
        return "QSpaceConnectionFactory[" + connections + "]";
    }

    private Object readResolve() {
        return new QSpaceConnectionFactory(url);
    }
}
