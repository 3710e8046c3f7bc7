package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.internal.delivery.DeliveryPlan.Role;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.InvalidPropertyException;
import jakarta.resource.spi.ResourceAdapter;
import org.jspecify.annotations.Nullable;

/** A message-driven bean's activation properties, as the deployer wrote them. {@link Planner} gives them meaning. */
public abstract class ActivationProperties extends SignOnProperties implements ActivationSpec {
    private final Role role;
    private @Nullable ResourceAdapter adapter;

    private @Nullable String destination;
    private @Nullable String destinationLookup;
    private @Nullable String destinationType;
    private @Nullable String connectionFactoryLookup;
    private @Nullable String messageSelector;
    private @Nullable String acknowledgeMode;
    private @Nullable String subscriptionDurability;
    private @Nullable String subscriptionName;
    private @Nullable String clientId;
    private @Nullable String maxSession;
    private @Nullable String maxDeliveries;
    private @Nullable String retryDelayMillis;
    private @Nullable String errorQueue;

    protected ActivationProperties(Role role) {
        this.role = role;
    }

    /** Checks what needs neither the bean's class nor JNDI. Activation checks it all, as Payara never calls this. */
    @Override
    public void validate() throws InvalidPropertyException {
        try {
            new Planner(this).check();
        } catch (QSpaceException e) {
            throw new InvalidPropertyException(e.getMessage(), e);
        }
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) throws ResourceException {
        this.adapter = Adapter.of(adapter);
    }

    @Override
    public @Nullable ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    /** Sets the name of the queue or topic to read. */
    public void setDestination(@Nullable String destination) {
        this.destination = destination;
    }

    public @Nullable String getDestination() {
        return destination;
    }

    /** Sets the JNDI name of the queue or topic to read. */
    public void setDestinationLookup(@Nullable String destinationLookup) {
        this.destinationLookup = destinationLookup;
    }

    public @Nullable String getDestinationLookup() {
        return destinationLookup;
    }

    /** Sets the kind of destination, {@code jakarta.jms.Queue} or {@code jakarta.jms.Topic}. */
    public void setDestinationType(@Nullable String destinationType) {
        this.destinationType = destinationType;
    }

    public @Nullable String getDestinationType() {
        return destinationType;
    }

    /** Sets the JNDI name of a QSpace factory whose space is read in place of the adapter's. */
    public void setConnectionFactoryLookup(@Nullable String connectionFactoryLookup) {
        this.connectionFactoryLookup = connectionFactoryLookup;
    }

    public @Nullable String getConnectionFactoryLookup() {
        return connectionFactoryLookup;
    }

    /** Sets which messages are delivered. */
    public void setMessageSelector(@Nullable String messageSelector) {
        this.messageSelector = messageSelector;
    }

    public @Nullable String getMessageSelector() {
        return messageSelector;
    }

    /** Accepts either standard mode. Both acknowledge each message once its call has returned. */
    public void setAcknowledgeMode(@Nullable String acknowledgeMode) {
        this.acknowledgeMode = acknowledgeMode;
    }

    public @Nullable String getAcknowledgeMode() {
        return acknowledgeMode;
    }

    /** Sets whether a subscription outlasts the activation: {@code Durable} or {@code NonDurable}. */
    public void setSubscriptionDurability(@Nullable String subscriptionDurability) {
        this.subscriptionDurability = subscriptionDurability;
    }

    public @Nullable String getSubscriptionDurability() {
        return subscriptionDurability;
    }

    /** Sets the subscription's name, which a durable one needs. */
    public void setSubscriptionName(@Nullable String subscriptionName) {
        this.subscriptionName = subscriptionName;
    }

    public @Nullable String getSubscriptionName() {
        return subscriptionName;
    }

    /** Sets the client id that qualifies the subscription's name. It means nothing to a queue. */
    public void setClientId(@Nullable String clientId) {
        this.clientId = clientId;
    }

    public @Nullable String getClientId() {
        return clientId;
    }

    /** Sets the most deliveries in flight at once. */
    public void setMaxSession(@Nullable String maxSession) {
        this.maxSession = maxSession;
    }

    public @Nullable String getMaxSession() {
        return maxSession;
    }

    /** Changes how many deliveries from the queue may fail; 0 for no limit. */
    public void setMaxDeliveries(@Nullable String maxDeliveries) {
        this.maxDeliveries = maxDeliveries;
    }

    public @Nullable String getMaxDeliveries() {
        return maxDeliveries;
    }

    /** Changes the queue's waits before each retry, as a comma-separated list whose last entry repeats. */
    public void setRetryDelayMillis(@Nullable String retryDelayMillis) {
        this.retryDelayMillis = retryDelayMillis;
    }

    public @Nullable String getRetryDelayMillis() {
        return retryDelayMillis;
    }

    /** Changes where the queue's messages go when they run out of retries. */
    public void setErrorQueue(@Nullable String errorQueue) {
        this.errorQueue = errorQueue;
    }

    public @Nullable String getErrorQueue() {
        return errorQueue;
    }

    Role role() {
        return role;
    }
}
