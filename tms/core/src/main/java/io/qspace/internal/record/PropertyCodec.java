package io.qspace.internal.record;

import java.util.Map;

/** The fields of one property: its name, its type as a JVM descriptor letter or T for text, and its value. */
final class PropertyCodec {
    private static final int NAME = 1;
    private static final int TYPE = 2;
    private static final int NUMBER = 3;
    private static final int TEXT = 4;

    private PropertyCodec() {}

    static void write(String name, Object value, FieldWriter out) {
        out.text(NAME, name);
        if (value instanceof String text) {
            out.number(TYPE, 'T').text(TEXT, text);
        } else if (value instanceof Boolean flag) {
            out.number(TYPE, 'Z').flag(NUMBER, flag);
        } else if (value instanceof Float number) {
            out.number(TYPE, 'F').number(NUMBER, Float.floatToRawIntBits(number));
        } else if (value instanceof Double number) {
            out.number(TYPE, 'D').number(NUMBER, Double.doubleToRawLongBits(number));
        } else {
            char type =
                    value instanceof Byte ? 'B' : value instanceof Short ? 'S' : value instanceof Integer ? 'I' : 'J';
            out.number(TYPE, type).number(NUMBER, ((Number) value).longValue());
        }
    }

    static Map.Entry<String, Object> read(Fields in) {
        return Map.entry(in.text(NAME), value(in));
    }

    private static Object value(Fields in) {
        long number = in.number(NUMBER);
        return switch (in.integer(TYPE)) {
            case 'T' -> in.text(TEXT);
            case 'Z' -> number != 0;
            case 'B' -> (byte) number;
            case 'S' -> (short) number;
            case 'I' -> (int) number;
            case 'J' -> number;
            case 'F' -> Float.intBitsToFloat((int) number);
            case 'D' -> Double.longBitsToDouble(number);
            default -> throw new IllegalArgumentException("property type " + in.number(TYPE) + " is unknown");
        };
    }
}
