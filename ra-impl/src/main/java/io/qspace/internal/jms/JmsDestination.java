package io.qspace.internal.jms;

import jakarta.jms.Destination;
import jakarta.jms.IllegalStateException;
import jakarta.jms.Topic;
import java.io.Serializable;
import javax.naming.Referenceable;
import org.jspecify.annotations.Nullable;

/** The name of a queue or topic, which is checked when it is used. Options play no part in equality. */
public abstract sealed class JmsDestination implements Destination, Serializable, Referenceable
        permits JmsQueue, JmsTopic {
    private static final long serialVersionUID = 1L;

    private final String name;

    JmsDestination(String name) {
        this.name = name;
    }

    /** Only the connection that owns a temporary destination can delete it. */
    static JmsDestination at(Address address, @Nullable Temporaries owner) {
        String name = address.toString();
        if (address.isTopic()) {
            return address.isTemporary() ? new JmsTemporaryTopic(name, owner) : new JmsTopic(name);
        }
        return address.isTemporary() ? new JmsTemporaryQueue(name, owner) : new JmsQueue(name);
    }

    /** For the getters of one domain, which every producer and consumer has. */
    static <D extends Destination> D as(Class<D> kind, Destination destination) throws IllegalStateException {
        if (!kind.isInstance(destination)) {
            throw new IllegalStateException(
                    "%s is no %s; use the other domain's interface".formatted(destination, kind.getSimpleName()));
        }
        return kind.cast(destination);
    }

    final Address address() {
        return Address.split(this instanceof Topic, name);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof JmsDestination that
                && address().target().equals(that.address().target());
    }

    @Override
    public final int hashCode() {
        return address().target().hashCode();
    }

    @Override
    public final String toString() {
        return name;
    }
}
