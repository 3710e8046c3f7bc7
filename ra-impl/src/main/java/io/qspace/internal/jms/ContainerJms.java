package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.SpaceSession;
import jakarta.jms.Connection;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import jakarta.jms.Message;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the resource adapter needs of Jakarta Messaging. */
public final class ContainerJms {
    private ContainerJms() {}

    /** Returns a received message for a message-driven bean. */
    public static Message message(Delivery delivery) {
        return Incoming.message(delivery, null, () -> {});
    }

    /**
     * Returns a handle under the rules of Jakarta EE, whose work joins whatever transaction the link is in. It is a
     * queue connection and a topic connection too.
     *
     * @param link asked at every call, since a container may move a handle to another link
     * @param onClose run once, when the handle is closed; the link itself is left open
     */
    public static Connection connection(Supplier<Link> link, Runnable onClose) {
        return connection(link, onClose, null);
    }

    /** Returns a handle with its pool's client id, which any number of handles may have at once. */
    public static Connection connection(Supplier<Link> link, Runnable onClose, @Nullable String clientId) {
        return new JmsConnection(new ContainerHost(link, onClose), Domain.ANY, clientId);
    }

    /** Returns a context that takes over a handle from {@link #connection}, and closes it even if this fails. */
    public static JMSContext context(Connection connection, int sessionMode) {
        return JmsContext.over((JmsConnection) connection, sessionMode);
    }

    public static JMSException translate(QSpaceException failure) {
        return Errors.translate(failure);
    }

    public static JMSRuntimeException unchecked(JMSException failure) {
        return Errors.unchecked(failure);
    }

    private record ContainerHost(Supplier<Link> link, Runnable onClose) implements Host {
        @Override
        public boolean isContainer() {
            return true;
        }

        @Override
        public Lease lease() {
            return new Lease(link, () -> {});
        }

        @Override
        public SpaceSession control() {
            return link.get().session();
        }

        @Override
        public void close() {
            onClose.run();
        }
    }
}
