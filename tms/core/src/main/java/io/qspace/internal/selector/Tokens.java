package io.qspace.internal.selector;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a selector into tokens, one at a time. */
final class Tokens {
    enum Kind {
        /** A keyword, in upper case, or punctuation. */
        SYMBOL,
        IDENTIFIER,
        NUMBER,
        STRING,
        END
    }

    record Token(Kind kind, String text, int start) {}

    private static final Set<String> KEYWORDS =
            Set.of("AND", "BETWEEN", "ESCAPE", "FALSE", "IN", "IS", "LIKE", "NOT", "NULL", "OR", "TRUE");
    private static final List<String> PUNCTUATION =
            List.of("<>", "<=", ">=", "<", ">", "=", "+", "-", "*", "/", "(", ")", ",");
    private static final Pattern NUMBER = Pattern.compile(
            "0x[0-9a-f]++l?|[0-9]++l|([0-9]++\\.?+[0-9]*+|\\.[0-9]++)(e[+-]?[0-9]++)?[fd]?", Pattern.CASE_INSENSITIVE);
    private static final int EXCERPT_RADIUS = 40;

    private final String text;
    private int position;
    private Token next;

    Tokens(String text) {
        this.text = text;
        this.next = scan();
    }

    Token peek() {
        return next;
    }

    /** Takes the next token if it is this keyword or punctuation. */
    boolean accept(String symbol) {
        boolean found = next.kind() == Kind.SYMBOL && next.text().equals(symbol);
        if (found) {
            next = scan();
        }
        return found;
    }

    void expect(String symbol) {
        if (!accept(symbol)) {
            throw expected(symbol);
        }
    }

    Token expect(Kind kind, String what) {
        Token token = next;
        if (token.kind() != kind) {
            throw expected(what);
        }
        next = scan();
        return token;
    }

    QSpaceException expected(String what) {
        String found = next.kind() == Kind.END ? "the end" : excerpt(next.start(), next.start(), position);
        return error(next.start(), "expected " + what + " but found " + found);
    }

    QSpaceException error(int index, String problem) {
        return new QSpaceException(
                Reason.INVALID_SELECTOR,
                "Selector \"%s\" is invalid at position %d: %s"
                        .formatted(excerpt(0, index, text.length()), index + 1, problem));
    }

    private String excerpt(int start, int focus, int end) {
        int from = Math.max(start, focus - EXCERPT_RADIUS);
        int to = Math.min(end, focus + EXCERPT_RADIUS);
        return (from > start ? "..." : "")
                + text.substring(from, to).replaceAll("\\p{C}", " ")
                + (to < end ? "..." : "");
    }

    private Token scan() {
        while (position < text.length() && " \t\f\r\n".indexOf(text.charAt(position)) >= 0) {
            position++;
        }
        int start = position;
        if (start == text.length()) {
            return new Token(Kind.END, "", start);
        }
        int first = text.codePointAt(start);
        if (first == '\'') {
            return string(start);
        }
        if (Character.isJavaIdentifierStart(first)) {
            return word(start);
        }
        Matcher number = NUMBER.matcher(text).region(start, text.length());
        if (number.lookingAt()) {
            position = number.end();
            return new Token(Kind.NUMBER, number.group(), start);
        }
        for (String symbol : PUNCTUATION) {
            if (text.startsWith(symbol, start)) {
                position += symbol.length();
                return new Token(Kind.SYMBOL, symbol, start);
            }
        }
        String advice = first == '"' ? "; put strings in single quotes" : first == '!' ? "; use <> or NOT" : "";
        throw error(start, "%c (U+%04X) has no meaning here%s".formatted(first, first, advice));
    }

    private Token word(int start) {
        while (position < text.length() && Character.isJavaIdentifierPart(text.codePointAt(position))) {
            position = text.offsetByCodePoints(position, 1);
        }
        String word = text.substring(start, position);
        String upper = word.toUpperCase(Locale.ROOT);
        return KEYWORDS.contains(upper) && word.chars().allMatch(c -> c < 128)
                ? new Token(Kind.SYMBOL, upper, start)
                : new Token(Kind.IDENTIFIER, word, start);
    }

    private Token string(int start) {
        do {
            position = text.indexOf('\'', position + 1) + 1;
            if (position == 0) {
                throw error(start, "the string has no closing quote");
            }
        } while (text.startsWith("'", position));
        return new Token(Kind.STRING, text.substring(start + 1, position - 1).replace("''", "'"), start);
    }
}
