package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import io.qspace.api.Persistence;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import jakarta.jms.DeliveryMode;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;

/** A producer's settings, checked as they are set. For one thread at a time. */
final class SendOptions {
    private static final Logger LOG = System.getLogger(SendOptions.class.getName());

    /** A hint, which is kept and not followed. */
    boolean disableMessageId;

    /** A hint, which is kept and not followed. */
    boolean disableTimestamp;

    private AddressOptions address = AddressOptions.NONE;
    private int deliveryMode = Message.DEFAULT_DELIVERY_MODE;
    private int priority = Message.DEFAULT_PRIORITY;
    private long timeToLiveMillis = Message.DEFAULT_TIME_TO_LIVE;
    private long deliveryDelayMillis = Message.DEFAULT_DELIVERY_DELAY;

    /** Returns the options for one send that gives its own. */
    SendOptions with(int deliveryMode, int priority, long timeToLiveMillis) throws JMSException {
        SendOptions options = new SendOptions();
        options.deliveryMode(deliveryMode);
        options.priority(priority);
        options.timeToLive(timeToLiveMillis);
        options.deliveryDelay(deliveryDelayMillis);
        return options;
    }

    /** Returns these options as a destination's own change them. */
    SendOptions at(Address destination) throws JMSException {
        if (destination.options().isEmpty()) {
            return this;
        }
        AddressOptions given = AddressOptions.of(destination);
        SendOptions options = with(
                given.persistence() < 0 ? deliveryMode : given.persistence(),
                given.priority() < 0 ? priority : given.priority(),
                given.expiryMillis() < 0 ? timeToLiveMillis : given.expiryMillis());
        options.address = given;
        return options;
    }

    int deliveryMode() {
        return deliveryMode;
    }

    void deliveryMode(int mode) throws JMSException {
        require(
                mode == DeliveryMode.PERSISTENT || mode == DeliveryMode.NON_PERSISTENT,
                "delivery mode",
                mode,
                "DeliveryMode.PERSISTENT or NON_PERSISTENT");
        deliveryMode = mode;
    }

    int priority() {
        return priority;
    }

    void priority(int priority) throws JMSException {
        require(priority >= 0 && priority <= 9, "priority", priority, "0 to 9");
        this.priority = priority;
    }

    long timeToLive() {
        return timeToLiveMillis;
    }

    void timeToLive(long millis) throws JMSException {
        require(millis >= 0, "time to live", millis, "a number of milliseconds, or 0 for no limit");
        timeToLiveMillis = millis;
    }

    long deliveryDelay() {
        return deliveryDelayMillis;
    }

    void deliveryDelay(long millis) throws JMSException {
        require(millis >= 0, "delivery delay", millis, "a number of milliseconds, or 0 for none");
        deliveryDelayMillis = millis;
    }

    Envelope applyTo(Envelope message) {
        Envelope envelope = address.priority() == AddressOptions.AS_QUEUE
                ? message.queuePriority()
                : message.priority(10 * (priority + 1));
        if (address.persistence() == AddressOptions.AS_QUEUE) {
            envelope = envelope.persistence(Persistence.QUEUE_DEFAULT);
        } else if (deliveryMode == DeliveryMode.NON_PERSISTENT) {
            envelope = envelope.nonPersistent();
        }
        if (timeToLiveMillis > 0) {
            envelope = envelope.expiresAfter(Duration.ofMillis(timeToLiveMillis));
        } else if (address.expiryMillis() == 0) {
            envelope = envelope.neverExpires();
        }
        return deliveryDelayMillis > 0 ? envelope.availableAfter(Duration.ofMillis(deliveryDelayMillis)) : envelope;
    }

    /** Sets the headers that the sender reads back. Never fails: the caller would take that for a failed send. */
    void stamp(Message sent, Destination destination, Receipt receipt) {
        long now = receipt.enqueuedAt().toEpochMilli();
        try {
            sent.setJMSMessageID(receipt.id().toString());
            sent.setJMSTimestamp(now);
            sent.setJMSDeliveryMode(deliveryMode);
            sent.setJMSPriority(priority);
            sent.setJMSExpiration(timeToLiveMillis == 0 ? 0 : after(now, timeToLiveMillis));
            sent.setJMSDeliveryTime(after(now, deliveryDelayMillis));
            sent.setJMSDestination(destination);
        } catch (JMSException | RuntimeException e) {
            LOG.log(Level.WARNING, "Sent " + receipt.id() + ", but its " + sent.getClass() + " refused a header", e);
        }
    }

    private static long after(long now, long millis) {
        return now + Math.min(millis, Long.MAX_VALUE - now);
    }

    private static void require(boolean valid, String what, long value, String expected) throws JMSException {
        if (!valid) {
            throw new JMSException(
                    "The %s is %d; use %s".formatted(what, value, expected), Reason.INVALID_ARGUMENT.name());
        }
    }
}
