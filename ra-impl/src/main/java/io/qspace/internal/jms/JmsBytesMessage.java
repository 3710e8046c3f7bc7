package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MessageEOFException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A message whose body is bytes, laid out as by {@link java.io.DataOutput}. A read that fails consumes nothing. */
final class JmsBytesMessage extends JmsMessage implements BytesMessage {
    /** The body is what lies before the position while it is written, and before the limit while it is read. */
    private ByteBuffer buffer;

    private boolean writing;

    JmsBytesMessage() {
        buffer = ByteBuffer.allocate(0);
        writing = true;
    }

    JmsBytesMessage(ByteBuffer received) {
        buffer = received;
    }

    byte[] bytes() {
        ByteBuffer content = content();
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        return bytes;
    }

    @Override
    Envelope encodeBody() {
        return Envelope.bytes(content());
    }

    @Override
    @Nullable
    Object body() {
        reset();
        return buffer.hasRemaining() ? bytes() : null;
    }

    @Override
    @SuppressWarnings("rawtypes") // The interface's own signature.
    public boolean isBodyAssignableTo(Class type) {
        return !content().hasRemaining() || type.isInstance(new byte[0]);
    }

    @Override
    public void clearBody() {
        super.clearBody();
        buffer = ByteBuffer.allocate(0);
        writing = true;
    }

    @Override
    public void reset() {
        makeBodyReadOnly();
        buffer = content();
        writing = false;
    }

    @Override
    public long getBodyLength() throws JMSException {
        return next(0).limit();
    }

    @Override
    public boolean readBoolean() throws JMSException {
        return readByte() != 0;
    }

    @Override
    public byte readByte() throws JMSException {
        return next(Byte.BYTES).get();
    }

    @Override
    public int readUnsignedByte() throws JMSException {
        return Byte.toUnsignedInt(readByte());
    }

    @Override
    public int readUnsignedShort() throws JMSException {
        return Short.toUnsignedInt(readShort());
    }

    @Override
    public short readShort() throws JMSException {
        return next(Short.BYTES).getShort();
    }

    @Override
    public char readChar() throws JMSException {
        return next(Character.BYTES).getChar();
    }

    @Override
    public int readInt() throws JMSException {
        return next(Integer.BYTES).getInt();
    }

    @Override
    public long readLong() throws JMSException {
        return next(Long.BYTES).getLong();
    }

    @Override
    public float readFloat() throws JMSException {
        return next(Float.BYTES).getFloat();
    }

    @Override
    public double readDouble() throws JMSException {
        return next(Double.BYTES).getDouble();
    }

    @Override
    public String readUTF() throws JMSException {
        int start = next(Short.BYTES).position();
        byte[] encoded = new byte[Short.BYTES + Short.toUnsignedInt(buffer.getShort(start))];
        next(encoded.length).get(start, encoded);
        try {
            String text = new DataInputStream(new ByteArrayInputStream(encoded)).readUTF();
            buffer.position(start + encoded.length);
            return text;
        } catch (IOException e) {
            throw Errors.badFormat("The bytes at offset " + start + " were not written by writeUTF", e);
        }
    }

    @Override
    public int readBytes(byte[] target) throws JMSException {
        return readBytes(target, target.length);
    }

    @Override
    public int readBytes(byte[] target, int length) throws JMSException {
        requireReadableBody();
        Objects.checkFromIndexSize(0, length, target.length);
        if (!buffer.hasRemaining()) {
            return -1;
        }
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, 0, count);
        return count;
    }

    @Override
    public void writeBoolean(boolean value) throws JMSException {
        writeByte((byte) (value ? 1 : 0));
    }

    @Override
    public void writeByte(byte value) throws JMSException {
        room(Byte.BYTES).put(value);
    }

    @Override
    public void writeShort(short value) throws JMSException {
        room(Short.BYTES).putShort(value);
    }

    @Override
    public void writeChar(char value) throws JMSException {
        room(Character.BYTES).putChar(value);
    }

    @Override
    public void writeInt(int value) throws JMSException {
        room(Integer.BYTES).putInt(value);
    }

    @Override
    public void writeLong(long value) throws JMSException {
        room(Long.BYTES).putLong(value);
    }

    @Override
    public void writeFloat(float value) throws JMSException {
        room(Float.BYTES).putFloat(value);
    }

    @Override
    public void writeDouble(double value) throws JMSException {
        room(Double.BYTES).putDouble(value);
    }

    @Override
    public void writeUTF(String value) throws JMSException {
        requireWritableBody();
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try {
            new DataOutputStream(encoded).writeUTF(value);
        } catch (IOException e) {
            throw Errors.badFormat("writeUTF takes at most 65,535 bytes; use writeBytes or a TextMessage", e);
        }
        writeBytes(encoded.toByteArray());
    }

    @Override
    public void writeBytes(byte[] value) throws JMSException {
        room(value.length).put(value);
    }

    @Override
    public void writeBytes(byte[] value, int offset, int length) throws JMSException {
        Objects.checkFromIndexSize(offset, length, value.length);
        room(length).put(value, offset, length);
    }

    @Override
    public void writeObject(Object value) throws JMSException {
        Objects.requireNonNull(value, "A BytesMessage cannot hold null");
        if (value instanceof Boolean given) {
            writeBoolean(given);
        } else if (value instanceof Byte given) {
            writeByte(given);
        } else if (value instanceof Short given) {
            writeShort(given);
        } else if (value instanceof Integer given) {
            writeInt(given);
        } else if (value instanceof Long given) {
            writeLong(given);
        } else if (value instanceof Float given) {
            writeFloat(given);
        } else if (value instanceof Double given) {
            writeDouble(given);
        } else if (value instanceof Character given) {
            writeChar(given);
        } else if (value instanceof String given) {
            writeUTF(given);
        } else if (value instanceof byte[] given) {
            writeBytes(given);
        } else {
            throw Conversions.notABodyValue(value);
        }
    }

    private ByteBuffer content() {
        return buffer.slice(0, writing ? buffer.position() : buffer.limit());
    }

    private ByteBuffer next(int length) throws JMSException {
        requireReadableBody();
        if (buffer.remaining() < length) {
            throw new MessageEOFException(
                    "Cannot read %d bytes; the body has %d left".formatted(length, buffer.remaining()));
        }
        return buffer;
    }

    private ByteBuffer room(int length) throws JMSException {
        requireWritableBody();
        if (buffer.remaining() < length) {
            int needed = Math.addExact(buffer.position(), length);
            buffer =
                    ByteBuffer.allocate(Math.max(needed, 2 * buffer.capacity())).put(buffer.flip());
        }
        return buffer;
    }
}
