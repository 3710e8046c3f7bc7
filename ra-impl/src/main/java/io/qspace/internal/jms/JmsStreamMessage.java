package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.StreamMessage;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A message whose body is a sequence of values. A read that fails leaves the position where it was. */
final class JmsStreamMessage extends JmsMessage implements StreamMessage {
    static final String CONTENT_TYPE = "application/vnd.qspace.stream";

    private static final int NOT_BEGUN = -1;

    private interface Conversion<T> {
        T apply(@Nullable Object value) throws MessageFormatException;
    }

    private final List<@Nullable Object> values = new ArrayList<>();
    private int position;

    /** How much of the current byte array {@link #readBytes} has handed out. */
    private int bytesRead = NOT_BEGUN;

    static JmsStreamMessage decode(ByteBuffer body) throws MessageFormatException {
        JmsStreamMessage message = new JmsStreamMessage();
        message.values.addAll(TaggedValues.decode(body));
        return message;
    }

    @Override
    Envelope encodeBody() throws JMSException {
        return Envelope.bytes(TaggedValues.encode(values)).contentType(CONTENT_TYPE);
    }

    @Override
    Object body() throws MessageFormatException {
        throw new MessageFormatException("The body of " + this + " is a stream; read it value by value");
    }

    @Override
    public void clearBody() {
        super.clearBody();
        values.clear();
    }

    @Override
    public void reset() {
        makeBodyReadOnly();
        position = 0;
        bytesRead = NOT_BEGUN;
    }

    @Override
    public int readBytes(byte[] buffer) throws JMSException {
        byte[] field = Conversions.toBytes(current());
        if (field == null || bytesRead == field.length) {
            advance();
            return -1;
        }
        int start = Math.max(bytesRead, 0);
        int count = Math.min(buffer.length, field.length - start);
        System.arraycopy(field, start, buffer, 0, count);
        bytesRead = start + count;
        if (count < buffer.length) {
            advance();
        }
        return count;
    }

    @Override
    public @Nullable Object readObject() throws JMSException {
        return read(value -> Optional.ofNullable(Conversions.bodyValue(value))).orElse(null);
    }

    @Override
    public @Nullable String readString() throws JMSException {
        return read(value -> Optional.ofNullable(Conversions.toText(value))).orElse(null);
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return read(Conversions::toBoolean);
    }

    @Override
    public byte readByte() throws JMSException {
        return read(Conversions::toByte);
    }

    @Override
    public short readShort() throws JMSException {
        return read(Conversions::toShort);
    }

    @Override
    public int readInt() throws JMSException {
        return read(Conversions::toInt);
    }

    @Override
    public long readLong() throws JMSException {
        return read(Conversions::toLong);
    }

    @Override
    public float readFloat() throws JMSException {
        return read(Conversions::toFloat);
    }

    @Override
    public double readDouble() throws JMSException {
        return read(Conversions::toDouble);
    }

    @Override
    public char readChar() throws JMSException {
        return read(Conversions::toChar);
    }

    @Override
    public void writeObject(@Nullable Object value) throws JMSException {
        requireWritableBody();
        values.add(Conversions.bodyValue(value));
    }

    @Override
    public void writeString(@Nullable String value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte @Nullable [] value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        writeObject(Conversions.slice(value, offset, length));
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        writeObject(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        writeObject(value);
    }

    private <T> T read(Conversion<T> conversion) throws JMSException {
        if (current() instanceof byte[] field && bytesRead == field.length) {
            advance();
        }
        Object value = current();
        if (bytesRead != NOT_BEGUN) {
            throw new MessageFormatException(
                    "A byte array is partly read; call readBytes until it does not fill the buffer");
        }
        T converted = conversion.apply(value);
        advance();
        return converted;
    }

    private @Nullable Object current() throws JMSException {
        requireReadableBody();
        if (position == values.size()) {
            throw new MessageEOFException("All " + position + " values of the stream have been read");
        }
        return values.get(position);
    }

    private void advance() {
        position++;
        bytesRead = NOT_BEGUN;
    }
}
