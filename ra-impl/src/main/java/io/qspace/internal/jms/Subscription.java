package io.qspace.internal.jms;

import io.qspace.api.Reason;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.TopicCommand;
import jakarta.jms.IllegalStateException;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import org.jspecify.annotations.Nullable;

/**
 * The kinds of subscription, and what the space calls each. Durable ones are stored under these names, so they cannot
 * change: {@code JMS:CLIENT:NAME}, where the client id may be empty and has a backslash before any colon or backslash.
 */
public enum Subscription {
    /** Has no name and one consumer, and ends with it. */
    PRIVATE(false, false),
    SHARED(false, true),
    DURABLE(true, false),
    SHARED_DURABLE(true, true);

    private final boolean durable;
    private final boolean shared;

    Subscription(boolean durable, boolean shared) {
        this.durable = durable;
        this.shared = shared;
    }

    /**
     * Returns the command that makes or joins a subscription of this kind.
     *
     * @param notFrom the origin whose publications it does not get; empty for none
     */
    public TopicCommand.Subscribe subscribe(
            Address topic, @Nullable String clientId, @Nullable String name, @Nullable String selector, String notFrom)
            throws JMSException {
        if (durable && topic.isTemporary()) {
            throw new InvalidDestinationException(
                    "Topic " + topic + " is temporary, so no subscription to it can be durable; use another");
        }
        String stored = this == PRIVATE ? "" : storedName(clientId, name);
        if (this == DURABLE && clientId == null) {
            throw new IllegalStateException(
                    "Durable subscription '" + name + "' needs a client id; set one, or make the subscription shared");
        }
        return new TopicCommand.Subscribe(
                topic.name(), stored, selector == null ? "" : selector, durable, shared, notFrom);
    }

    static ObjectCommand.Delete unsubscribe(@Nullable String clientId, @Nullable String name) throws JMSException {
        return new ObjectCommand.Delete(ObjectKind.SUBSCRIPTION, DURABLE.storedName(clientId, name), true, false);
    }

    /** A durable and a non-durable subscription may have the same name and client id. */
    private String storedName(@Nullable String clientId, @Nullable String name) throws InvalidDestinationException {
        if (name == null || name.isEmpty()) {
            throw new InvalidDestinationException(
                    "The subscription's name is null or empty; give one", Reason.INVALID_NAME.name());
        }
        String client = clientId == null ? "" : clientId.replace("\\", "\\\\").replace(":", "\\:");
        return (durable ? "JMS:" : "JMS.NONDURABLE:") + client + ":" + name;
    }
}
