package io.qspace.internal.selector;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Java's numeric literals and promotion, with every whole number taken as a {@code long}. */
final class Numbers {
    private Numbers() {}

    /** Reads a literal and its sign, which belong together since the lowest long has no positive counterpart. */
    static Number parse(String literal, boolean negative) throws NumberFormatException {
        String text = literal.toLowerCase(Locale.ROOT);
        if (text.matches("(0x[0-9a-f]+|[0-9]+)l?")) {
            return whole(text.replace("l", ""), negative);
        }
        String signed = negative ? "-" + text : text;
        Number value = text.endsWith("f") ? (Number) Float.valueOf(signed) : (Number) Double.valueOf(signed);
        if (Double.isInfinite(value.doubleValue())) {
            throw new NumberFormatException(literal);
        }
        return value;
    }

    /** Returns a value below, at or above zero as {@code left} is to {@code right}, or NaN if either is NaN. */
    static double order(Number left, Number right) {
        if (isWhole(left) && isWhole(right)) {
            return Long.compare(left.longValue(), right.longValue());
        }
        double first = promoted(left, right);
        double second = promoted(right, left);
        return first == second ? 0 : first - second;
    }

    /** Returns null, which is unknown, for a whole number divided by zero. */
    static @Nullable Number calculate(Number left, char operator, Number right) {
        if (isWhole(left) && isWhole(right)) {
            long first = left.longValue();
            long second = right.longValue();
            return switch (operator) {
                case '+' -> first + second;
                case '-' -> first - second;
                case '*' -> first * second;
                default -> second == 0 ? null : Long.valueOf(first / second);
            };
        }
        double first = promoted(left, right);
        double second = promoted(right, left);
        double result = switch (operator) {
            case '+' -> first + second;
            case '-' -> first - second;
            case '*' -> first * second;
            default -> first / second;
        };
        if (left instanceof Double || right instanceof Double) {
            return result;
        }
        return (float) result;
    }

    private static long whole(String digits, boolean negative) {
        boolean hexadecimal = digits.startsWith("0x");
        int radix = hexadecimal ? 16 : digits.startsWith("0") ? 8 : 10;
        if (radix == 10) {
            return Long.parseLong(negative ? "-" + digits : digits);
        }
        long bits = Long.parseUnsignedLong(hexadecimal ? digits.substring(2) : digits, radix);
        return negative ? -bits : bits;
    }

    private static boolean isWhole(Number number) {
        return !(number instanceof Double || number instanceof Float);
    }

    private static double promoted(Number number, Number other) {
        return number instanceof Double || other instanceof Double ? number.doubleValue() : number.floatValue();
    }
}
