package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** What one consumer reads, and what it holds in the space for that until it closes. Thread-safe. */
abstract sealed class Source permits QueueSource, TopicSource {
    private static final Logger LOG = System.getLogger(Source.class.getName());

    private final Destination destination;
    private final Address address;
    private final @Nullable String selector;

    /** Guarded by this, as is {@link #release}. */
    private @Nullable SpaceSession holder;

    private Runnable release = () -> {};

    Source(Destination destination, Address address, @Nullable String selector) {
        this.destination = destination;
        this.address = address;
        this.selector = selector == null || selector.isBlank() ? null : selector;
    }

    /** A topic gets a private subscription. */
    static Source of(JmsConnection connection, Destination destination, @Nullable String selector, boolean noLocal)
            throws JMSException {
        Address address = Address.of(destination);
        return address.isTopic()
                ? new TopicSource(connection, Subscription.PRIVATE, destination, null, selector, noLocal)
                : new QueueSource(destination, address, selector);
    }

    /** Opens a reader, so that the space checks the destination and the selector. */
    abstract QueueReader open(SpaceSession space, Access access);

    Destination destination() {
        return destination;
    }

    boolean isNoLocal() {
        return false;
    }

    final Address address() {
        return address;
    }

    final @Nullable String selector() {
        return selector;
    }

    /** Gives up what is held, once the readers are closed. Harmless when repeated. */
    final void close(SessionWork work) {
        try {
            // A link that the container has taken back was reset, and what it holds now is someone else's.
            if (isHolding()) {
                takeRelease(work.space()).run();
            }
        } catch (QSpaceException e) {
            LOG.log(Level.DEBUG, () -> "What the consumer of " + address + " holds is left to end with its session", e);
        }
    }

    final synchronized void hold(SpaceSession space, Runnable release) {
        this.holder = space;
        this.release = release;
    }

    final synchronized boolean isHeldBy(SpaceSession space) {
        return space.equals(holder);
    }

    @Override
    public final String toString() {
        return address.toString();
    }

    private synchronized boolean isHolding() {
        return holder != null;
    }

    private synchronized Runnable takeRelease(SpaceSession space) {
        Runnable taken = isHeldBy(space) ? release : () -> {};
        holder = null;
        return taken;
    }
}
