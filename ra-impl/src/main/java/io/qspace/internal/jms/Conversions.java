package io.qspace.internal.jms;

import jakarta.jms.MessageFormatException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The specification's table of conversions, for properties, maps and streams. A null is read as the type's {@code
 * valueOf(String)} would read it.
 */
final class Conversions {
    private static final Set<Class<?>> PROPERTY_TYPES = Set.of(
            String.class, Boolean.class, Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

    private Conversions() {}

    static String requireName(@Nullable String name) {
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("The name is null or empty; give one");
        }
        return name;
    }

    static @Nullable Object propertyValue(String name, @Nullable Object value) throws MessageFormatException {
        if (value != null && !PROPERTY_TYPES.contains(value.getClass())) {
            throw new MessageFormatException("Property '%s' is a %s; use a string, a boolean or a primitive number"
                    .formatted(name, value.getClass().getTypeName()));
        }
        return value;
    }

    /** Checks a value on its way into or out of a body, and copies it if it is an array. */
    static @Nullable Object bodyValue(@Nullable Object value) throws MessageFormatException {
        if (value instanceof byte[] bytes) {
            return bytes.clone();
        }
        if (value != null && !(value instanceof Character) && !PROPERTY_TYPES.contains(value.getClass())) {
            throw notABodyValue(value);
        }
        return value;
    }

    static byte[] slice(byte[] bytes, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        return Arrays.copyOfRange(bytes, offset, offset + length);
    }

    static MessageFormatException notABodyValue(Object value) {
        return new MessageFormatException("This body cannot hold a "
                + value.getClass().getTypeName() + "; use a primitive, a string or a byte array");
    }

    static boolean toBoolean(@Nullable Object value) throws MessageFormatException {
        return value instanceof Boolean given ? given : Boolean.parseBoolean(text(value, "boolean"));
    }

    static byte toByte(@Nullable Object value) throws MessageFormatException {
        return value instanceof Byte given ? given : Byte.parseByte(text(value, "byte"));
    }

    static short toShort(@Nullable Object value) throws MessageFormatException {
        return isWholeWithin(value, Short.SIZE) && value instanceof Number given
                ? given.shortValue()
                : Short.parseShort(text(value, "short"));
    }

    static int toInt(@Nullable Object value) throws MessageFormatException {
        return isWholeWithin(value, Integer.SIZE) && value instanceof Number given
                ? given.intValue()
                : Integer.parseInt(text(value, "int"));
    }

    static long toLong(@Nullable Object value) throws MessageFormatException {
        return isWholeWithin(value, Long.SIZE) && value instanceof Number given
                ? given.longValue()
                : Long.parseLong(text(value, "long"));
    }

    static float toFloat(@Nullable Object value) throws MessageFormatException {
        return value instanceof Float given ? given : Float.parseFloat(text(present(value, "float"), "float"));
    }

    static double toDouble(@Nullable Object value) throws MessageFormatException {
        if (value instanceof Float || value instanceof Double) {
            return ((Number) value).doubleValue();
        }
        return Double.parseDouble(text(present(value, "double"), "double"));
    }

    static char toChar(@Nullable Object value) throws MessageFormatException {
        Object given = present(value, "char");
        if (given instanceof Character character) {
            return character;
        }
        throw mismatch(given, "char");
    }

    static @Nullable String toText(@Nullable Object value) throws MessageFormatException {
        if (value instanceof byte[]) {
            throw mismatch(value, "String");
        }
        return value == null ? null : value.toString();
    }

    static byte @Nullable [] toBytes(@Nullable Object value) throws MessageFormatException {
        if (value == null || value instanceof byte[]) {
            return (byte[]) value;
        }
        throw mismatch(value, "byte[]");
    }

    private static boolean isWholeWithin(@Nullable Object value, int bits) {
        return value instanceof Byte
                || value instanceof Short
                || (value instanceof Integer && bits >= Integer.SIZE)
                || (value instanceof Long && bits >= Long.SIZE);
    }

    private static Object present(@Nullable Object value, String wanted) {
        if (value == null) {
            throw new NullPointerException("The value is missing or null, so it cannot be read as " + wanted);
        }
        return value;
    }

    private static @Nullable String text(@Nullable Object value, String wanted) throws MessageFormatException {
        if (value == null || value instanceof String) {
            return (String) value;
        }
        throw mismatch(value, wanted);
    }

    private static MessageFormatException mismatch(Object value, String wanted) {
        return new MessageFormatException("A value of type %s cannot be read as %s"
                .formatted(value.getClass().getSimpleName(), wanted));
    }
}
