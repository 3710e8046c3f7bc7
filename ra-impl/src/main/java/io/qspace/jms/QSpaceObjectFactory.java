package io.qspace.jms;

import io.qspace.internal.jms.JmsQueue;
import io.qspace.internal.jms.JmsTopic;
import io.qspace.internal.jms.References;
import jakarta.jms.JMSRuntimeException;
import java.util.Hashtable;
import javax.naming.ConfigurationException;
import javax.naming.Context;
import javax.naming.Name;
import javax.naming.NamingException;
import javax.naming.RefAddr;
import javax.naming.Reference;
import javax.naming.spi.ObjectFactory;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds what was bound in JNDI as a reference. The reference has one of these addresses: {@code url} for a {@link
 * QSpaceConnectionFactory}, {@code queue} for a queue, or {@code topic} for a topic.
 */
public final class QSpaceObjectFactory implements ObjectFactory {
    /** JNDI calls this. */
    public QSpaceObjectFactory() {}

    /** Returns null for what is not a reference with one of the addresses, as JNDI asks. */
    @Override
    public @Nullable Object getObjectInstance(
            @Nullable Object stored,
            @Nullable Name name,
            @Nullable Context context,
            @Nullable Hashtable<?, ?> environment)
            throws NamingException {
        if (!(stored instanceof Reference reference)) {
            return null;
        }
        try {
            for (int i = 0; i < reference.size(); i++) {
                Object rebuilt = rebuild(reference.get(i));
                if (rebuilt != null) {
                    return rebuilt;
                }
            }
        } catch (JMSRuntimeException e) {
            NamingException failure = new ConfigurationException("Cannot look up " + name + ": " + e.getMessage());
            failure.setRootCause(e);
            throw failure;
        }
        if (References.FACTORY.equals(reference.getFactoryClassName())) {
            throw new ConfigurationException("The reference " + name + " names nothing; give a url, queue or topic");
        }
        return null;
    }

    private static @Nullable Object rebuild(RefAddr address) {
        if (!(address.getContent() instanceof String text)) {
            return null;
        }
        return switch (address.getType()) {
            case References.URL -> new QSpaceConnectionFactory(text);
            case References.QUEUE -> new JmsQueue(text);
            case References.TOPIC -> new JmsTopic(text);
            default -> null;
        };
    }
}
