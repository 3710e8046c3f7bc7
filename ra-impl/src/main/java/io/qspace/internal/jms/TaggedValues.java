package io.qspace.internal.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The stored form of map and stream bodies, which is kept for good: the version, 1, in a byte, and then values to the
 * end. A map's values alternate between a name and its value. Numbers are big-endian.
 *
 * <pre>
 * tag  0     1        2     3      4     5    6     7      8       9                10
 *      null  boolean  byte  short  char  int  long  float  double  string           byte[]
 * then -     1 byte   1     2      2     4    8     4      8       length:4, UTF-8  length:4, bytes
 * </pre>
 */
final class TaggedValues {
    private static final int VERSION = 1;
    private static final int NULL = 0;
    private static final int BOOLEAN = 1;
    private static final int BYTE = 2;
    private static final int SHORT = 3;
    private static final int CHAR = 4;
    private static final int INT = 5;
    private static final int LONG = 6;
    private static final int FLOAT = 7;
    private static final int DOUBLE = 8;
    private static final int STRING = 9;
    private static final int BYTES = 10;

    private static final Map<Class<?>, Integer> PRIMITIVE_TAGS = Map.of(
            Boolean.class, BOOLEAN,
            Byte.class, BYTE,
            Short.class, SHORT,
            Character.class, CHAR,
            Integer.class, INT,
            Long.class, LONG,
            Float.class, FLOAT,
            Double.class, DOUBLE);

    private TaggedValues() {}

    static byte[] encode(List<@Nullable Object> values) throws JMSException {
        JmsBytesMessage out = new JmsBytesMessage();
        out.writeByte((byte) VERSION);
        for (Object value : values) {
            if (value == null) {
                out.writeByte((byte) NULL);
            } else if (value instanceof String text) {
                writeSized(out, STRING, utf8(text));
            } else if (value instanceof byte[] bytes) {
                writeSized(out, BYTES, bytes);
            } else {
                out.writeByte(Objects.requireNonNull(PRIMITIVE_TAGS.get(value.getClass()))
                        .byteValue());
                out.writeObject(value);
            }
        }
        return out.bytes();
    }

    static List<@Nullable Object> decode(ByteBuffer in) throws MessageFormatException {
        try {
            if (in.get() != VERSION) {
                throw new MessageFormatException("The body's version is not " + VERSION);
            }
            List<@Nullable Object> values = new ArrayList<>();
            while (in.hasRemaining()) {
                values.add(read(in));
            }
            return values;
        } catch (BufferUnderflowException | CharacterCodingException e) {
            throw Errors.badFormat("The body is malformed before byte " + in.position(), e);
        }
    }

    private static @Nullable Object read(ByteBuffer in) throws MessageFormatException, CharacterCodingException {
        int tag = in.get();
        return switch (tag) {
            case NULL -> null;
            case BOOLEAN -> in.get() != 0;
            case BYTE -> in.get();
            case SHORT -> in.getShort();
            case CHAR -> in.getChar();
            case INT -> in.getInt();
            case LONG -> in.getLong();
            case FLOAT -> in.getFloat();
            case DOUBLE -> in.getDouble();
            case STRING ->
                UTF_8.newDecoder().decode(ByteBuffer.wrap(readSized(in))).toString();
            case BYTES -> readSized(in);
            default -> throw new MessageFormatException("The body has the unknown tag " + tag);
        };
    }

    private static byte[] readSized(ByteBuffer in) {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
            throw new BufferUnderflowException();
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static void writeSized(JmsBytesMessage out, int tag, byte[] bytes) throws JMSException {
        out.writeByte((byte) tag);
        out.writeInt(bytes.length);
        out.writeBytes(bytes);
    }

    private static byte[] utf8(String text) throws MessageFormatException {
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new MessageFormatException("A string in the body has half a surrogate pair; mend it or send bytes");
        }
        return text.getBytes(UTF_8);
    }
}
