package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.MessageFormatException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message whose body is named values. */
final class JmsMapMessage extends JmsMessage implements MapMessage {
    static final String CONTENT_TYPE = "application/vnd.qspace.map";

    private final Map<String, @Nullable Object> entries = new LinkedHashMap<>();

    static JmsMapMessage decode(ByteBuffer body) throws MessageFormatException {
        JmsMapMessage message = new JmsMapMessage();
        List<@Nullable Object> values = TaggedValues.decode(body);
        for (int i = 0; i < values.size(); i += 2) {
            if (i + 1 == values.size() || !(values.get(i) instanceof String name) || message.itemExists(name)) {
                throw new MessageFormatException("The body is not pairs of a distinct name and a value");
            }
            message.entries.put(name, values.get(i + 1));
        }
        return message;
    }

    @Override
    Envelope encodeBody() throws JMSException {
        List<@Nullable Object> values = new ArrayList<>();
        entries.forEach((name, value) -> Collections.addAll(values, name, value));
        return Envelope.bytes(TaggedValues.encode(values)).contentType(CONTENT_TYPE);
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>();
        for (String name : entries.keySet()) {
            copy.put(name, getObject(name));
        }
        return copy.isEmpty() ? null : copy;
    }

    /** Which kind of map it is, is no part of the API. */
    @Override
    boolean fits(Object body, Class<?> type) {
        return type.isAssignableFrom(Map.class);
    }

    @Override
    public void clearBody() {
        super.clearBody();
        entries.clear();
    }

    @Override
    public boolean itemExists(String name) {
        return entries.containsKey(name);
    }

    @Override
    public Enumeration<String> getMapNames() {
        return Collections.enumeration(List.copyOf(entries.keySet()));
    }

    @Override
    public @Nullable Object getObject(String name) throws JMSException {
        return Conversions.bodyValue(entries.get(name));
    }

    @Override
    public @Nullable String getString(String name) throws JMSException {
        return Conversions.toText(entries.get(name));
    }

    @Override
    public byte @Nullable [] getBytes(String name) throws JMSException {
        return Conversions.toBytes(getObject(name));
    }

    @Override
    public boolean getBoolean(String name) throws JMSException {
        return Conversions.toBoolean(entries.get(name));
    }

    @Override
    public byte getByte(String name) throws JMSException {
        return Conversions.toByte(entries.get(name));
    }

    @Override
    public short getShort(String name) throws JMSException {
        return Conversions.toShort(entries.get(name));
    }

    @Override
    public int getInt(String name) throws JMSException {
        return Conversions.toInt(entries.get(name));
    }

    @Override
    public long getLong(String name) throws JMSException {
        return Conversions.toLong(entries.get(name));
    }

    @Override
    public float getFloat(String name) throws JMSException {
        return Conversions.toFloat(entries.get(name));
    }

    @Override
    public double getDouble(String name) throws JMSException {
        return Conversions.toDouble(entries.get(name));
    }

    @Override
    public char getChar(String name) throws JMSException {
        return Conversions.toChar(entries.get(name));
    }

    @Override
    public void setObject(String name, @Nullable Object value) throws JMSException {
        Conversions.requireName(name);
        requireWritableBody();
        entries.put(name, Conversions.bodyValue(value));
    }

    @Override
    public void setString(String name, @Nullable String value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte @Nullable [] value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setBytes(String name, byte[] value, int offset, int length) throws JMSException {
        setObject(name, Conversions.slice(value, offset, length));
    }

    @Override
    public void setBoolean(String name, boolean value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setByte(String name, byte value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setShort(String name, short value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setInt(String name, int value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setLong(String name, long value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setFloat(String name, float value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setDouble(String name, double value) throws JMSException {
        setObject(name, value);
    }

    @Override
    public void setChar(String name, char value) throws JMSException {
        setObject(name, value);
    }
}
