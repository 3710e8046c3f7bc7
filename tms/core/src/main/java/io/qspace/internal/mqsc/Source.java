package io.qspace.internal.mqsc;

import io.qspace.internal.mqsc.ScriptText.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A line and its continuations, joined into one text that remembers where each character came from. */
final class Source {
    /** The characters of a line, from {@code from} up to {@code to}, that are in the text at {@code offset}. */
    private record Piece(Line line, int from, int to, int offset) {}

    private final StringBuilder text = new StringBuilder();
    private final List<Piece> lines = new ArrayList<>();
    private final NavigableMap<Integer, Piece> byOffset = new TreeMap<>();
    private @Nullable SyntaxError flaw;
    private int size;

    /** Adds a comment or blank line, which is only echoed. */
    void skip(Line line) {
        lines.add(new Piece(line, 0, 0, text.length()));
        size += line.text().length() + 1;
    }

    void add(Line line, int from, int to) {
        Piece piece = new Piece(line, from, to, text.length());
        lines.add(piece);
        byOffset.put(piece.offset, piece);
        text.append(line.text(), from, to);
        size += line.text().length() + 1;
    }

    void refuse(int at, String cause) {
        flaw = new SyntaxError(at, cause);
    }

    /** Returns why the text must not even be parsed. */
    Optional<SyntaxError> flaw() {
        return Optional.ofNullable(flaw);
    }

    String text() {
        return text.toString();
    }

    /** Counts the characters of all its lines, with their ends. */
    int size() {
        return size;
    }

    boolean hasCommand() {
        return !byOffset.isEmpty();
    }

    /** Names the line and column of an offset in the text. */
    String place(int offset) {
        Piece piece = Objects.requireNonNull(byOffset.floorEntry(offset)).getValue();
        int index = Math.min(piece.from + offset - piece.offset, piece.to);
        return "Line " + piece.line.number() + ", column " + (piece.line.text().codePointCount(0, index) + 1);
    }

    /** Returns the lines as they were written, with the characters of another text of the same length. */
    List<String> lines(String shown) {
        return lines.stream()
                .map(piece -> piece.line.text().substring(0, piece.from)
                        + shown.substring(piece.offset, piece.offset + piece.to - piece.from)
                        + piece.line.text().substring(piece.to))
                .toList();
    }

    /** Returns a warning if the command's meaning rests on a guess at its encoding. */
    Optional<String> doubt() {
        return byOffset.values().stream()
                .map(Piece::line)
                .filter(line -> line.guessed() && line.text().chars().anyMatch(c -> isForeign((char) c)))
                .findFirst()
                .map(line -> "Line " + line.number()
                        + " is not UTF-8 and was read as Windows-1252; if it looks wrong, save the script as UTF-8");
    }

    private static boolean isForeign(char c) {
        return c > '~' && !Quotes.isQuote(c) && !ScriptText.isBlank(c);
    }
}
