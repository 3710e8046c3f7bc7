package io.qspace.internal.mqsc;

import io.qspace.internal.mqsc.Clause.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Splits a text into commands, and those into clauses. Blanks and commas separate.
 *
 * <pre>
 * text    = [command] {";" [command]} [";" "*" comment]
 * command = clause {clause}
 * clause  = keyword ["(" {string | word} ")"]
 * </pre>
 */
final class Parser {
    /** The deepest that parentheses may nest. Only a word has any inside it, as {@code host(1414)} does. */
    static final int MAX_NESTING = 8;

    /** One command, which is the text from {@code start} up to {@code end}. */
    record Statement(List<Clause> clauses, int start, int end) {}

    private final String text;
    private int at;

    private Parser(String text) {
        this.text = text;
    }

    static List<Statement> parse(String text) {
        return new Parser(text).statements();
    }

    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (skipSeparators()) {
            if (text.charAt(at) == ';') {
                at = Quotes.skipBlanks(text, at + 1);
                if (text.startsWith("*", at)) {
                    break;
                }
            } else {
                statements.add(statement());
            }
        }
        return statements;
    }

    private Statement statement() {
        int start = at;
        List<Clause> clauses = new ArrayList<>();
        while (skipSeparators() && text.charAt(at) != ';') {
            clauses.add(clause());
        }
        return new Statement(clauses, start, at);
    }

    private Clause clause() {
        int start = at;
        while (at < text.length() && isInKeyword(text.charAt(at))) {
            at++;
        }
        if (at == start) {
            throw unexpected();
        }
        String keyword = SyntaxError.cite(text.substring(start, at)).toUpperCase(Locale.ROOT);
        at = Quotes.skipBlanks(text, at);
        boolean hasValues = at < text.length() && text.charAt(at) == '(';
        return new Clause(keyword, start, hasValues ? Optional.of(values(keyword)) : Optional.empty());
    }

    private List<Value> values(String keyword) {
        int opening = at++;
        List<Value> values = new ArrayList<>();
        while (skipSeparators()) {
            if (text.charAt(at) == ')') {
                at++;
                return values;
            }
            values.add(value());
        }
        throw new SyntaxError(opening, "the ( after " + keyword + " is never closed; add a )");
    }

    private Value value() {
        int start = at;
        boolean escaped = text.regionMatches(true, at, Quotes.ESCAPED + "'", 0, Quotes.ESCAPED.length() + 1);
        int quote = escaped ? at + Quotes.ESCAPED.length() : at;
        if (!Quotes.isQuote(text.charAt(quote))) {
            return new Value(word().toUpperCase(Locale.ROOT), start);
        }
        Quotes.Quoted string = Quotes.read(text, quote)
                .orElseThrow(() -> new SyntaxError(quote, "this string is never closed; add a quote"));
        at = string.end();
        if (at < text.length() && !isSeparator(text.charAt(at)) && text.charAt(at) != ')') {
            throw new SyntaxError(at - 1, "text follows this closing quote; inside a string, write a quote twice");
        }
        return new Value(escaped ? Quotes.unescape(string.text(), start) : string.text(), start);
    }

    private String word() {
        int start = at;
        for (int depth = 1; at < text.length() && !isSeparator(text.charAt(at)); at++) {
            char c = text.charAt(at);
            if (Quotes.isQuote(c)) {
                throw new SyntaxError(at, "a quote is inside a value; quote the whole value, or add a missing )");
            }
            if (c == ')' && --depth == 0) {
                break;
            }
            if (c == '(' && ++depth > MAX_NESTING) {
                throw new SyntaxError(at, "parentheses nest deeper than " + MAX_NESTING + "; quote the value");
            }
        }
        return text.substring(start, at);
    }

    private SyntaxError unexpected() {
        int c = text.codePointAt(at);
        String hint = switch (c) {
            case '*', '#', '/' -> "a comment is a line with * in column 1";
            case '+', '-' -> "it continues a command only as the last character of a line";
            case ')' -> "it closes no (";
            default -> "values go in parentheses after a keyword";
        };
        String shown = c > ' ' && c <= '~' ? Character.toString(c) : "U+%04X".formatted(c);
        return new SyntaxError(at, "found " + shown + " where a keyword belongs; " + hint);
    }

    /** Tells whether any text is left. */
    private boolean skipSeparators() {
        while (at < text.length() && isSeparator(text.charAt(at))) {
            at++;
        }
        return at < text.length();
    }

    private static boolean isSeparator(char c) {
        return c == ',' || ScriptText.isBlank(c);
    }

    private static boolean isInKeyword(char c) {
        return c <= 'z' && Character.isLetterOrDigit(c);
    }
}
