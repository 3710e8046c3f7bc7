package io.qspace.internal.jms;

import jakarta.jms.CompletionListener;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The simplified API's producer: options, headers and properties for the messages sent through it. */
final class JmsContextProducer implements JMSProducer {
    private final JmsSession session;
    private final SendOptions options = new SendOptions();

    /** Holds the headers and properties to copy. */
    private final JmsMessage template = new JmsMessage();

    private @Nullable CompletionListener completionListener;

    JmsContextProducer(JmsSession session) {
        this.session = session;
    }

    @Override
    public JMSProducer send(Destination destination, Message message) {
        return change(() -> {
            session.requireOpen();
            applyTemplate(Outgoing.require(message));
            session.send(
                    destination,
                    message,
                    options,
                    completionListener == null ? null : completionListener::onCompletion);
        });
    }

    @Override
    public JMSProducer send(Destination destination, @Nullable String body) {
        return send(destination, new JmsTextMessage(body));
    }

    @Override
    public JMSProducer send(Destination destination, @Nullable Map<String, Object> body) {
        JmsMapMessage message = new JmsMapMessage();
        if (body != null) {
            body.forEach((name, value) -> Errors.runUnchecked(() -> message.setObject(name, value)));
        }
        return send(destination, message);
    }

    @Override
    public JMSProducer send(Destination destination, byte @Nullable [] body) {
        JmsBytesMessage message = new JmsBytesMessage();
        if (body != null) {
            Errors.runUnchecked(() -> message.writeBytes(body));
        }
        return send(destination, message);
    }

    @Override
    public JMSProducer send(Destination destination, @Nullable Serializable body) {
        return send(destination, Errors.callUnchecked(() -> JmsObjectMessage.of(body)));
    }

    @Override
    public JMSProducer setDisableMessageID(boolean value) {
        return change(() -> options.disableMessageId = value);
    }

    @Override
    public boolean getDisableMessageID() {
        return options.disableMessageId;
    }

    @Override
    public JMSProducer setDisableMessageTimestamp(boolean value) {
        return change(() -> options.disableTimestamp = value);
    }

    @Override
    public boolean getDisableMessageTimestamp() {
        return options.disableTimestamp;
    }

    @Override
    public JMSProducer setDeliveryMode(int value) {
        return change(() -> options.deliveryMode(value));
    }

    @Override
    public int getDeliveryMode() {
        return options.deliveryMode();
    }

    @Override
    public JMSProducer setPriority(int value) {
        return change(() -> options.priority(value));
    }

    @Override
    public int getPriority() {
        return options.priority();
    }

    @Override
    public JMSProducer setTimeToLive(long value) {
        return change(() -> options.timeToLive(value));
    }

    @Override
    public long getTimeToLive() {
        return options.timeToLive();
    }

    @Override
    public JMSProducer setDeliveryDelay(long value) {
        return change(() -> options.deliveryDelay(value));
    }

    @Override
    public long getDeliveryDelay() {
        return options.deliveryDelay();
    }

    @Override
    public JMSProducer setAsync(@Nullable CompletionListener value) {
        return change(() -> completionListener = value);
    }

    @Override
    public @Nullable CompletionListener getAsync() {
        return completionListener;
    }

    @Override
    public JMSProducer setJMSCorrelationIDAsBytes(byte @Nullable [] value) {
        return change(() -> template.setJMSCorrelationIDAsBytes(value));
    }

    @Override
    public byte @Nullable [] getJMSCorrelationIDAsBytes() {
        return template.getJMSCorrelationIDAsBytes();
    }

    @Override
    public JMSProducer setJMSCorrelationID(@Nullable String value) {
        return change(() -> template.setJMSCorrelationID(value));
    }

    @Override
    public @Nullable String getJMSCorrelationID() {
        return template.getJMSCorrelationID();
    }

    @Override
    public JMSProducer setJMSType(@Nullable String value) {
        return change(() -> template.setJMSType(value));
    }

    @Override
    public @Nullable String getJMSType() {
        return template.getJMSType();
    }

    @Override
    public JMSProducer setJMSReplyTo(@Nullable Destination value) {
        return change(() -> template.setJMSReplyTo(value));
    }

    @Override
    public @Nullable Destination getJMSReplyTo() {
        return template.getJMSReplyTo();
    }

    @Override
    public JMSProducer setProperty(String name, boolean value) {
        return change(() -> template.setBooleanProperty(name, value));
    }

    @Override
    public JMSProducer setProperty(String name, byte value) {
        return change(() -> template.setByteProperty(name, value));
    }

    @Override
    public JMSProducer setProperty(String name, short value) {
        return change(() -> template.setShortProperty(name, value));
    }

    @Override
    public JMSProducer setProperty(String name, int value) {
        return change(() -> template.setIntProperty(name, value));
    }

    @Override
    public JMSProducer setProperty(String name, long value) {
        return change(() -> template.setLongProperty(name, value));
    }

    @Override
    public JMSProducer setProperty(String name, float value) {
        return change(() -> template.setFloatProperty(name, value));
    }

    @Override
    public JMSProducer setProperty(String name, double value) {
        return change(() -> template.setDoubleProperty(name, value));
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable String value) {
        return change(() -> template.setStringProperty(name, value));
    }

    @Override
    public JMSProducer setProperty(String name, @Nullable Object value) {
        return change(() -> template.setObjectProperty(name, value));
    }

    @Override
    public boolean getBooleanProperty(String name) {
        return Errors.callUnchecked(() -> template.getBooleanProperty(name));
    }

    @Override
    public byte getByteProperty(String name) {
        return Errors.callUnchecked(() -> template.getByteProperty(name));
    }

    @Override
    public short getShortProperty(String name) {
        return Errors.callUnchecked(() -> template.getShortProperty(name));
    }

    @Override
    public int getIntProperty(String name) {
        return Errors.callUnchecked(() -> template.getIntProperty(name));
    }

    @Override
    public long getLongProperty(String name) {
        return Errors.callUnchecked(() -> template.getLongProperty(name));
    }

    @Override
    public float getFloatProperty(String name) {
        return Errors.callUnchecked(() -> template.getFloatProperty(name));
    }

    @Override
    public double getDoubleProperty(String name) {
        return Errors.callUnchecked(() -> template.getDoubleProperty(name));
    }

    @Override
    public @Nullable String getStringProperty(String name) {
        return Errors.findUnchecked(() -> template.getStringProperty(name));
    }

    @Override
    public @Nullable Object getObjectProperty(String name) {
        return template.getObjectProperty(name);
    }

    @Override
    public JMSProducer clearProperties() {
        return change(template::clearProperties);
    }

    @Override
    public boolean propertyExists(String name) {
        return template.propertyExists(name);
    }

    @Override
    public Set<String> getPropertyNames() {
        return template.propertyNames();
    }

    private void applyTemplate(Message message) throws JMSException {
        for (String name : template.propertyNames()) {
            message.setObjectProperty(name, template.getObjectProperty(name));
        }
        if (template.hasBinaryCorrelationId()) {
            message.setJMSCorrelationIDAsBytes(template.getJMSCorrelationIDAsBytes());
        } else if (template.getJMSCorrelationID() != null) {
            message.setJMSCorrelationID(template.getJMSCorrelationID());
        }
        if (template.getJMSType() != null) {
            message.setJMSType(template.getJMSType());
        }
        if (template.getJMSReplyTo() != null) {
            message.setJMSReplyTo(template.getJMSReplyTo());
        }
    }

    private JMSProducer change(Errors.Action action) {
        Errors.runUnchecked(action);
        return this;
    }
}
