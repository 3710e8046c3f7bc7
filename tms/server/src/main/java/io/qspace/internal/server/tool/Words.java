package io.qspace.internal.server.tool;

import io.qspace.internal.mqsc.ScriptText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads a line as words between blanks, and expands nothing.
 *
 * <p>Double quotes group, and within them {@code \"} is a quote; any other backslash is itself. Single quotes group
 * only at the start of a word or after a comma, so an apostrophe is text. Typographic quotes count as plain ones.
 */
public final class Words {
    private static final Pattern SHELL_SYNTAX = Pattern.compile("[|&;<>`]|\\$[({A-Za-z_]");

    /**
     * One word, without its quotes.
     *
     * @param column where it starts, counted from 1
     * @param quoted it starts with a quote, and so is no option or operator
     * @param unclosedAt the column of a quote that is never closed, or 0
     */
    public record Word(String text, int column, boolean quoted, int unclosedAt) {}

    private final String line;
    private int position;

    public Words(String line) {
        this.line = line;
        skipBlanks();
    }

    public static List<Word> split(String line) {
        List<Word> all = new ArrayList<>();
        for (Words words = new Words(line); words.hasNext(); ) {
            all.add(words.next());
        }
        return all;
    }

    /** Tells whether a command seems to be written for a shell. One that ends in {@code &} means the same without. */
    public static boolean needsShell(String command) {
        return split(command.replaceFirst("&\\s*$", "")).stream()
                .anyMatch(word ->
                        !word.quoted() && SHELL_SYNTAX.matcher(word.text()).find());
    }

    public boolean hasNext() {
        return position < line.length();
    }

    /** Tells whether there is another word, and it does not start a {@code #} comment. */
    public boolean hasNextBeforeComment() {
        return hasNext() && line.charAt(position) != '#';
    }

    /** Returns the column of the next word, or else the one after the line. */
    public int column() {
        return columnOf(position);
    }

    public Word next() {
        int start = position;
        int unclosedAt = 0;
        StringBuilder text = new StringBuilder();
        while (hasNext() && !ScriptText.isBlank(line.charAt(position))) {
            if (opensQuote(position, start)) {
                int closing = closingQuote();
                String inside = line.substring(position + 1, closing);
                boolean escapes = ScriptText.isDoubleQuote(line.charAt(position));
                text.append(escapes ? inside.replaceAll("\\\\[\"\u201C-\u201F]", "\"") : inside);
                unclosedAt = closing == line.length() ? column() : 0;
                position = Math.min(closing + 1, line.length());
            } else {
                text.append(line.charAt(position++));
            }
        }
        skipBlanks();
        return new Word(text.toString(), columnOf(start), opensQuote(start, start), unclosedAt);
    }

    private boolean opensQuote(int at, int wordStart) {
        char c = line.charAt(at);
        return ScriptText.isDoubleQuote(c)
                || (ScriptText.isSingleQuote(c) && (at == wordStart || line.charAt(at - 1) == ','));
    }

    /** A plain quote prefers a plain partner, so that it can hold typographic ones as text. */
    private int closingQuote() {
        char opening = line.charAt(position);
        boolean isDouble = ScriptText.isDoubleQuote(opening);
        boolean plain = opening == '"' || opening == '\'';
        int lookalike = line.length();
        for (int i = position + 1; i < line.length(); i++) {
            char c = line.charAt(i);
            if (isDouble ? ScriptText.isDoubleQuote(c) && line.charAt(i - 1) != '\\' : ScriptText.isSingleQuote(c)) {
                if (c == opening || !plain) {
                    return i;
                }
                lookalike = Math.min(lookalike, i);
            }
        }
        return lookalike;
    }

    private int columnOf(int index) {
        return line.codePointCount(0, index) + 1;
    }

    private void skipBlanks() {
        while (hasNext() && ScriptText.isBlank(line.charAt(position))) {
            position++;
        }
    }
}
