package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.TopicConnection;
import jakarta.jms.XAConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
import jakarta.jms.XATopicConnection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens connections in Java SE, and keeps their space open from the first until it is closed. Thread-safe. */
public final class StandaloneJms implements AutoCloseable {
    private final SpaceUrl url;
    private final Stragglers stragglers = new Stragglers();
    private @Nullable Space hold;
    private boolean closed;

    /** Checks the URL and touches nothing. */
    public StandaloneJms(String url) {
        try {
            this.url = SpaceUrl.parse(url);
        } catch (QSpaceException e) {
            throw Errors.unchecked(Errors.translate(e));
        }
    }

    public Connection connection() throws JMSException {
        return connectPlain(Domain.ANY);
    }

    public QueueConnection queueConnection() throws JMSException {
        return connectPlain(Domain.QUEUES);
    }

    public TopicConnection topicConnection() throws JMSException {
        return connectPlain(Domain.TOPICS);
    }

    public XAConnection xaConnection() throws JMSException {
        return connectXa(Domain.ANY);
    }

    public XAQueueConnection xaQueueConnection() throws JMSException {
        return connectXa(Domain.QUEUES);
    }

    public XATopicConnection xaTopicConnection() throws JMSException {
        return connectXa(Domain.TOPICS);
    }

    public JMSContext context(int sessionMode) {
        return JmsContext.over(Errors.callUnchecked(() -> connectPlain(Domain.ANY)), sessionMode);
    }

    public XAJMSContext xaContext() {
        return new JmsXaContext(Errors.callUnchecked(() -> connectXa(Domain.ANY)));
    }

    @Override
    public synchronized void close() {
        closed = true;
        stragglers.dismiss();
        if (hold != null) {
            hold.close();
        }
    }

    private JmsConnection connectPlain(Domain domain) throws JMSException {
        return connect(host -> new JmsConnection(host, domain));
    }

    private JmsXaConnection connectXa(Domain domain) throws JMSException {
        return connect(host -> new JmsXaConnection(host, domain, stragglers));
    }

    private <C extends JmsConnection> C connect(Function<StandaloneHost, C> kind) throws JMSException {
        C connection;
        try {
            holdSpace();
            connection = kind.apply(new StandaloneHost(url));
        } catch (QSpaceException e) {
            throw Errors.translate(e);
        }
        try {
            if (url.clientId().isPresent()) {
                connection.setClientID(url.clientId().get());
            }
            return connection;
        } catch (JMSException e) {
            connection.close();
            throw e;
        }
    }

    private synchronized void holdSpace() throws JMSException {
        if (closed) {
            throw Errors.closed("connection factory");
        }
        if (hold == null) {
            hold = Space.open(url);
        }
    }
}
