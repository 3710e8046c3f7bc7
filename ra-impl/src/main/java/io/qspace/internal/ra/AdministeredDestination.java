package io.qspace.internal.ra;

import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.resource.Referenceable;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.ResourceAdapterAssociation;
import java.io.Serializable;
import java.util.Objects;
import javax.naming.Reference;
import org.jspecify.annotations.Nullable;

/** A queue or a topic that a deployer binds in JNDI. */
public abstract class AdministeredDestination implements ResourceAdapterAssociation, Referenceable, Serializable {
    private static final long serialVersionUID = 1L;

    private @Nullable String name;
    private @Nullable Reference reference;
    private transient @Nullable ResourceAdapter adapter;

    /** Checks the name, and creates whatever must exist in the space. */
    protected abstract void deploy(Adapter adapter) throws JMSException, ResourceException;

    /** Sets the destination's name in the space. */
    public void setName(@Nullable String name) {
        this.name = name;
    }

    public @Nullable String getName() {
        return name;
    }

    /** The container calls this once it has set the properties. */
    @Override
    public void setResourceAdapter(ResourceAdapter adapter) throws ResourceException {
        try {
            deploy(Adapter.of(adapter));
        } catch (JMSException e) {
            throw new InvalidPropertyException(e.getMessage(), e);
        }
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
    @SuppressWarnings("EqualsGetClass") // A queue is not the topic of its name.
    public boolean equals(@Nullable Object other) {
        return other != null
                && getClass() == other.getClass()
                && Objects.equals(name, ((AdministeredDestination) other).name);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(name);
    }

    @Override
    public String toString() {
        return String.valueOf(name);
    }

    protected final String requireName() throws InvalidDestinationException {
        if (name == null || name.isBlank()) {
            throw new InvalidDestinationException("A " + getClass().getSimpleName()
                    + " has no name; set its property name. In an annotation write properties = \"name=ORDERS\","
                    + " since WildFly does not pass destinationName on");
        }
        return name;
    }
}
