package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.internal.selector.MessageFields;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A message with properties and no body. Subclasses add the bodies. */
class JmsMessage extends JmsHeaders {
    private final Map<String, @Nullable Object> properties = new LinkedHashMap<>();
    private boolean propertiesReadOnly;
    private boolean bodyReadOnly;
    private Errors.Action acknowledgement = () -> {};

    /** What a received message's implied properties are read from. */
    private @Nullable Delivery delivery;

    /** Returns the body in its stored form. */
    Envelope encodeBody() throws JMSException {
        return Envelope.empty();
    }

    /** Returns what {@link #getBody} does, or null if there is no body. */
    @Nullable
    Object body() throws JMSException {
        return null;
    }

    /** Tells whether the body may be read as this type. */
    boolean fits(Object body, Class<?> type) {
        return type.isInstance(body);
    }

    /** Gives the message the state in which a receiver gets it. */
    final void received(Delivery delivery, Map<String, Object> properties, Errors.Action acknowledgement) {
        this.delivery = delivery;
        this.properties.putAll(properties);
        this.acknowledgement = acknowledgement;
        propertiesReadOnly = true;
        bodyReadOnly = true;
    }

    final Set<String> propertyNames() {
        return Collections.unmodifiableSet(properties.keySet());
    }

    final void makeBodyReadOnly() {
        bodyReadOnly = true;
    }

    final void requireWritableBody() throws MessageNotWriteableException {
        if (bodyReadOnly) {
            throw new MessageNotWriteableException("The body is read-only; call clearBody() first");
        }
    }

    final void requireReadableBody() throws MessageNotReadableException {
        if (!bodyReadOnly) {
            throw new MessageNotReadableException("The body is write-only; call reset() first");
        }
    }

    @Override
    public void acknowledge() throws JMSException {
        acknowledgement.run();
    }

    @Override
    public void clearBody() {
        bodyReadOnly = false;
    }

    @Override
    public <T> @Nullable T getBody(Class<T> type) throws JMSException {
        Object body = body();
        if (body != null && !fits(body, type)) {
            throw new MessageFormatException("The body of %s is a %s, which cannot be read as %s"
                    .formatted(this, body.getClass().getTypeName(), type.getTypeName()));
        }
        return type.cast(body);
    }

    @Override
    @SuppressWarnings("rawtypes") // The interface's own signature.
    public boolean isBodyAssignableTo(Class type) throws JMSException {
        try {
            Object body = body();
            return body == null || fits(body, type);
        } catch (MessageFormatException unreadable) {
            return false;
        }
    }

    @Override
    public void clearProperties() {
        properties.clear();
        delivery = null;
        propertiesReadOnly = false;
    }

    @Override
    public boolean propertyExists(String name) {
        return properties.containsKey(name) || getObjectProperty(name) != null;
    }

    @Override
    public Enumeration<String> getPropertyNames() {
        return Collections.enumeration(List.copyOf(properties.keySet()));
    }

    @Override
    public @Nullable Object getObjectProperty(String name) {
        Object value = properties.get(name);
        return value != null || delivery == null ? value : MessageFields.implied(name, delivery);
    }

    @Override
    public @Nullable String getStringProperty(String name) throws JMSException {
        return Conversions.toText(getObjectProperty(name));
    }

    @Override
    public boolean getBooleanProperty(String name) throws JMSException {
        return Conversions.toBoolean(getObjectProperty(name));
    }

    @Override
    public byte getByteProperty(String name) throws JMSException {
        return Conversions.toByte(getObjectProperty(name));
    }

    @Override
    public short getShortProperty(String name) throws JMSException {
        return Conversions.toShort(getObjectProperty(name));
    }

    @Override
    public int getIntProperty(String name) throws JMSException {
        return Conversions.toInt(getObjectProperty(name));
    }

    @Override
    public long getLongProperty(String name) throws JMSException {
        return Conversions.toLong(getObjectProperty(name));
    }

    @Override
    public float getFloatProperty(String name) throws JMSException {
        return Conversions.toFloat(getObjectProperty(name));
    }

    @Override
    public double getDoubleProperty(String name) throws JMSException {
        return Conversions.toDouble(getObjectProperty(name));
    }

    @Override
    public void setObjectProperty(String name, @Nullable Object value) throws JMSException {
        Conversions.requireName(name);
        if (propertiesReadOnly) {
            throw new MessageNotWriteableException("The properties are read-only; call clearProperties() first");
        }
        properties.put(name, Conversions.propertyValue(name, value));
    }

    @Override
    public void setStringProperty(String name, @Nullable String value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setBooleanProperty(String name, boolean value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setByteProperty(String name, byte value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setShortProperty(String name, short value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setIntProperty(String name, int value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setLongProperty(String name, long value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setFloatProperty(String name, float value) throws JMSException {
        setObjectProperty(name, value);
    }

    @Override
    public void setDoubleProperty(String name, double value) throws JMSException {
        setObjectProperty(name, value);
    }
}
