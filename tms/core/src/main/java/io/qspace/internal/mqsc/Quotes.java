package io.qspace.internal.mqsc;

import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Strings in quotes, in which two quotes stand for one.
 *
 * <p>A word processor turns quotes and apostrophes into the same characters. So a typographic quote ends a string only
 * where a value can end, and between plain quotes it is text.
 *
 * <p>A command cannot hold a line end, so as in SQL, {@code U&'a\000Ab'} gives characters by their codes.
 */
final class Quotes {
    static final String ESCAPED = "U&";

    private static final Pattern CODE = Pattern.compile("\\\\(\\p{XDigit}{4})?");
    private static final Pattern UNWRITABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[\\x{0}-\\x{FFFF}]]");

    /** A string's value, and the offset after its last quote. */
    record Quoted(String text, int end) {}

    private Quotes() {}

    static boolean isQuote(char c) {
        return ScriptText.isSingleQuote(c) || ScriptText.isDoubleQuote(c);
    }

    /** Reads the string whose first quote is at {@code start}. Empty if it never ends. */
    static Optional<Quoted> read(String text, int start) {
        char opening = text.charAt(start);
        if (opening != '\'' && opening != '"') {
            return scan(text, start, text.length(), true);
        }
        Optional<Quoted> plain = scan(text, start, text.length(), false);
        if (plain.isPresent() && canEndValue(text, plain.get().end)) {
            return plain;
        }
        return scan(text, start, plain.map(Quoted::end).orElse(text.length()), true)
                .or(() -> plain);
    }

    static String unescape(String text, int at) {
        return CODE.matcher(text).replaceAll(code -> {
            if (code.group(1) == null) {
                throw new SyntaxError(at, "in a U& string, four hexadecimal digits must follow each \\");
            }
            return Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(code.group(1), 16)));
        });
    }

    /** Writes any text so that it is read back exactly. */
    static String write(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        if (!UNWRITABLE.matcher(text).find()) {
            return quoted;
        }
        return ESCAPED
                + UNWRITABLE
                        .matcher(quoted.replace("\\", "\\005C"))
                        .replaceAll(found ->
                                "\\\\%04X".formatted((int) found.group().charAt(0)));
    }

    static int skipBlanks(String text, int from) {
        int index = from;
        while (index < text.length() && ScriptText.isBlank(text.charAt(index))) {
            index++;
        }
        return index;
    }

    private static Optional<Quoted> scan(String text, int start, int limit, boolean typographic) {
        char plain = ScriptText.isSingleQuote(text.charAt(start)) ? '\'' : '"';
        IntPredicate quoteAt = index ->
                index < limit && (typographic ? isKindOf(plain, text.charAt(index)) : text.charAt(index) == plain);
        StringBuilder value = new StringBuilder();
        for (int index = start + 1; index < limit; index++) {
            if (quoteAt.test(index) && quoteAt.test(index + 1)) {
                value.append(plain);
                index++;
            } else if (quoteAt.test(index) && (!typographic || canEndValue(text, index + 1))) {
                return Optional.of(new Quoted(value.toString(), index + 1));
            } else {
                value.append(text.charAt(index));
            }
        }
        return Optional.empty();
    }

    private static boolean isKindOf(char plain, char c) {
        return plain == '\'' ? ScriptText.isSingleQuote(c) : ScriptText.isDoubleQuote(c);
    }

    private static boolean canEndValue(String text, int from) {
        int next = skipBlanks(text, from);
        return next == text.length()
                || text.charAt(next) == ')'
                || text.charAt(next) == ','
                || isQuote(text.charAt(next));
    }
}
