package io.qspace.ra;

import io.qspace.internal.ra.Adapter;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import java.io.Serializable;
import java.util.Objects;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** A queue as an administered object. Deploying one creates the queue in the adapter's space if it is missing. */
public final class QSpaceQueue implements Queue, ResourceAdapterAssociation, Referenceable, Serializable {
    private static final long serialVersionUID = 1L;

    private static final String NAMELESS = "A QSpaceQueue has no name; set its property name. In an annotation write"
            + " properties = \"name=ORDERS\", since WildFly does not pass destinationName on";

    private @Nullable String name;
    private @Nullable Reference reference;
    private transient @Nullable ResourceAdapter adapter;

    /** Sets the queue's name in the space. */
    public void setName(@Nullable String name) {
        this.name = name;
    }

    public @Nullable String getName() {
        return name;
    }

    @Override
    public String getQueueName() throws JMSException {
        if (name == null) {
            throw new InvalidDestinationException(NAMELESS);
        }
        return name;
    }

    /** The container calls this once it has set the properties. */
    @Override
    public void setResourceAdapter(ResourceAdapter adapter) throws ResourceException {
        if (name == null || name.isBlank()) {
            throw new InvalidPropertyException(NAMELESS);
        }
        Adapter.of(adapter).declare(name);
        this.adapter = adapter;
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setReference(Reference reference) {
        this.reference = reference;
    }

    @Override
    public @Nullable Reference getReference() {
        return reference;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof QSpaceQueue that && Objects.equals(name, that.name);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(name);
    }

    @Override
    public String toString() {
        return String.valueOf(name);
    }
}
