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

    /** Opens connections as one user. */
    public final class Connector {
        private final SpaceUrl signedOn;

        private Connector(SpaceUrl signedOn) {
            this.signedOn = signedOn;
        }

        public Connection connection() throws JMSException {
            return connectPlain(signedOn, Domain.ANY);
        }

        public QueueConnection queueConnection() throws JMSException {
            return connectPlain(signedOn, Domain.QUEUES);
        }

        public TopicConnection topicConnection() throws JMSException {
            return connectPlain(signedOn, Domain.TOPICS);
        }

        public XAConnection xaConnection() throws JMSException {
            return connectXa(signedOn, Domain.ANY);
        }

        public XAQueueConnection xaQueueConnection() throws JMSException {
            return connectXa(signedOn, Domain.QUEUES);
        }

        public XATopicConnection xaTopicConnection() throws JMSException {
            return connectXa(signedOn, Domain.TOPICS);
        }

        public JMSContext context(int sessionMode) {
            return JmsContext.over(Errors.callUnchecked(() -> connectPlain(signedOn, Domain.ANY)), sessionMode);
        }

        public XAJMSContext xaContext() {
            return new JmsXaContext(Errors.callUnchecked(() -> connectXa(signedOn, Domain.ANY)));
        }
    }

    public Connector asInUrl() {
        return new Connector(url);
    }

    /** A blank user is the URL's. */
    public Connector as(@Nullable String user, @Nullable String password) {
        return new Connector(url.as(user, password));
    }

    /** Returns the URL without its password. */
    @Override
    public String toString() {
        return url.toString();
    }

    @Override
    public synchronized void close() {
        closed = true;
        stragglers.dismiss();
        if (hold != null) {
            hold.close();
        }
    }

    private JmsConnection connectPlain(SpaceUrl signedOn, Domain domain) throws JMSException {
        return connect(signedOn, host -> new JmsConnection(host, domain));
    }

    private JmsXaConnection connectXa(SpaceUrl signedOn, Domain domain) throws JMSException {
        return connect(signedOn, host -> new JmsXaConnection(host, domain, stragglers));
    }

    private <C extends JmsConnection> C connect(SpaceUrl signedOn, Function<StandaloneHost, C> kind)
            throws JMSException {
        C connection;
        try {
            holdSpace();
            connection = kind.apply(new StandaloneHost(signedOn));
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
