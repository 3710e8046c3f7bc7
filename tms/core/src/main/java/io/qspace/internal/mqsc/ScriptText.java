package io.qspace.internal.mqsc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Optional;

/**
 * The lines of a script, however an editor saved it: as UTF-8 or UTF-16, with or without a byte-order mark, and with
 * any line ends. It never waits for more input than the line that it returns, so a pipe can hold a conversation.
 */
public final class ScriptText {
    /** The most characters of a line that are kept, or bytes if the script is not UTF-16. */
    public static final int MAX_LINE_LENGTH = 1 << 20;

    private static final Charset WINDOWS = Charset.forName("windows-1252");
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String DOS_END_OF_FILE = "\u001A";

    /**
     * One line, without its end.
     *
     * @param number counted from 1
     * @param guessed it is not UTF-8 and was read as Windows-1252, which is harmless in a comment
     * @param cut it was longer than {@link #MAX_LINE_LENGTH}, and only its start is here
     */
    public record Line(int number, String text, boolean guessed, boolean cut) {}

    private final Reader source;

    /** Each char of the source is a byte, since one line's encoding says nothing of the next one's. */
    private final boolean undecoded;

    private int lines;
    private boolean afterReturn;

    private ScriptText(Reader source, boolean undecoded) {
        this.source = source;
        this.undecoded = undecoded;
    }

    public static ScriptText of(String text) {
        return new ScriptText(new StringReader(text), false);
    }

    /** Reads a stream, which the caller closes. Waits for its first two bytes. */
    public static ScriptText of(InputStream bytes) throws IOException {
        PushbackInputStream in = new PushbackInputStream(bytes, 2);
        byte[] start = in.readNBytes(2);
        in.unread(start);
        Charset charset = start.length < 2 ? ISO_8859_1 : charsetOf(start[0] & 0xFF, start[1] & 0xFF);
        return new ScriptText(new BufferedReader(new InputStreamReader(in, charset)), charset.equals(ISO_8859_1));
    }

    /** Tells whether a character is {@code '}, or what a word processor makes of it. */
    public static boolean isSingleQuote(char c) {
        return c == '\'' || (c >= '\u2018' && c <= '\u201B');
    }

    /** Tells whether a character is {@code "}, or what a word processor makes of it. */
    public static boolean isDoubleQuote(char c) {
        return c == '"' || (c >= '\u201C' && c <= '\u201F');
    }

    /** Tells whether a character looks blank, as a tab does, or the no-break space of a web page. */
    public static boolean isBlank(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF';
    }

    /** Returns the next line, or nothing after the last. */
    public Optional<Line> next() throws IOException {
        int c = source.read();
        if (afterReturn && c == '\n') {
            c = source.read();
        }
        if (c < 0) {
            return Optional.empty();
        }
        StringBuilder kept = new StringBuilder();
        boolean cut = false;
        for (; c >= 0 && c != '\n' && c != '\r'; c = source.read()) {
            cut = kept.length() == MAX_LINE_LENGTH;
            if (!cut) {
                kept.append((char) c);
            }
        }
        afterReturn = c == '\r';
        lines++;
        return Optional.of(undecoded ? decode(kept.toString(), cut) : line(kept.toString(), false, cut));
    }

    private Line decode(String raw, boolean cut) {
        byte[] bytes = raw.replaceFirst("^\u00EF\u00BB\u00BF", "").getBytes(ISO_8859_1);
        try {
            return line(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString(), false, cut);
        } catch (CharacterCodingException e) {
            return line(new String(bytes, WINDOWS), true, cut);
        }
    }

    /** Any line may have the marks of a file's start and end, since scripts get concatenated. */
    private Line line(String text, boolean guessed, boolean cut) {
        String bare = text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        return new Line(lines, bare.equals(DOS_END_OF_FILE) ? "" : bare, guessed, cut);
    }

    /** A script starts with a mark or an ASCII character, which in UTF-16 has one zero byte. */
    private static Charset charsetOf(int first, int second) {
        if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0)) {
            return UTF_16LE;
        }
        return (first == 0xFE && second == 0xFF) || (first == 0 && second != 0) ? UTF_16BE : ISO_8859_1;
    }
}
