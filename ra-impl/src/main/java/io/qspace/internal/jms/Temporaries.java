package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The temporary destinations of one connection, which alone may read and delete them. A temporary topic lasts as long as
 * the temporary queue of its name. Thread-safe.
 */
final class Temporaries {
    private static final Logger LOG = System.getLogger(Temporaries.class.getName());

    private final JmsConnection connection;
    private final Host host;
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    Temporaries(JmsConnection connection, Host host) {
        this.connection = connection;
        this.host = host;
    }

    /** Returns the new destination's name. */
    String create() throws JMSException {
        String name = connection
                .call(() -> host.control().administer(new Command.CreateTemporaryQueue()))
                .definition()
                .name();
        names.add(name);
        return name;
    }

    void requireReadable(Address address) throws InvalidDestinationException {
        if (address.isTemporary() && !names.contains(address.name())) {
            throw notOwned(address);
        }
    }

    /** A destination has no owner if it was deserialized, or came to a message-driven bean. */
    static void delete(@Nullable Temporaries owner, Address address) throws JMSException {
        if (owner == null) {
            throw notOwned(address);
        }
        owner.delete(address);
    }

    /** A pooled link outlives its connection, so its queues cannot be left to end with it. */
    void deleteAll() {
        for (String name : names) {
            try {
                host.control().administer(new Command.DeleteTemporaryQueue(name));
            } catch (QSpaceException e) {
                LOG.log(Level.DEBUG, () -> "Temporary queue " + name + " is left to end with its session", e);
            }
        }
        names.clear();
    }

    private void delete(Address address) throws JMSException {
        connection.requireOpen();
        requireReadable(address);
        String name = address.name();
        if (connection.hasConsumerOn(name)) {
            throw new IllegalStateException(
                    describe(address) + " has a consumer; close that first", Reason.QUEUE_IN_USE.name());
        }
        connection.run(() -> host.control().administer(new Command.DeleteTemporaryQueue(name)));
        names.remove(name);
    }

    private static InvalidDestinationException notOwned(Address address) {
        return new InvalidDestinationException(describe(address)
                + " was deleted or belongs to another connection; only the one that created it can read or delete it");
    }

    private static String describe(Address address) {
        return (address.isTopic() ? "Temporary topic " : "Temporary queue ") + address.name();
    }
}
