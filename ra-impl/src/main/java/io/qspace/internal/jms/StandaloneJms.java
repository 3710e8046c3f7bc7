package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnection;
import jakarta.jms.XAJMSContext;
import jakarta.jms.XAQueueConnection;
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

    public static JMSException noTopics() {
        return Errors.noTopics();
    }

    public QueueConnection connection() throws JMSException {
        return connect(JmsConnection::new);
    }

    public XAQueueConnection xaConnection() throws JMSException {
        return connectXa();
    }

    public JMSContext context(int sessionMode) {
        return JmsContext.over(Errors.callUnchecked(() -> connect(JmsConnection::new)), sessionMode);
    }

    public XAJMSContext xaContext() {
        return new JmsXaContext(Errors.callUnchecked(this::connectXa));
    }

    @Override
    public synchronized void close() {
        closed = true;
        stragglers.dismiss();
        if (hold != null) {
            hold.close();
        }
    }

    private JmsXaConnection connectXa() throws JMSException {
        return connect(host -> new JmsXaConnection(host, stragglers));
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
