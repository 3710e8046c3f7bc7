package io.qspace.internal.mqsc;

import io.qspace.internal.mqsc.ScriptText.Line;
import java.io.IOException;
import java.util.Optional;

/**
 * Joins continued lines. After a last {@code +} the text resumes at the next line's first non-blank, and after a last
 * {@code -} at its first column. Comments and blank lines may come between.
 */
final class SourceReader {
    /** The most characters in the lines of one command. */
    static final int MAX_COMMAND_LENGTH = 500_000;

    private static final int ECHOED_OF_A_LONG_LINE = 200;

    private final Interpreter.Lines lines;

    /** The rest of a refused command is still to come. */
    private boolean discarding;

    SourceReader(Interpreter.Lines lines) {
        this.lines = lines;
    }

    /** Returns the next command, or the next line that is none, or nothing at the end. */
    Optional<Source> next() throws IOException {
        Source source = new Source();
        char continuation = 0;
        for (Optional<Line> next = read(false); next.isPresent(); next = read(true)) {
            Line line = next.get();
            String text = line.text();
            boolean comment = isComment(line);
            if ((!comment || source.hasCommand()) && source.size() + text.length() > MAX_COMMAND_LENGTH) {
                return Optional.of(refuse(source, line));
            }
            if (comment) {
                source.skip(line);
                if (!source.hasCommand()) {
                    return Optional.of(source);
                }
                continue;
            }
            int from = continuation == '+' ? Quotes.skipBlanks(text, 0) : 0;
            continuation = continuationOf(text);
            source.add(line, from, continuation == 0 ? text.length() : lastNonBlank(text));
            if (continuation == 0) {
                return Optional.of(source);
            }
        }
        if (!source.hasCommand()) {
            return Optional.empty();
        }
        // Half of a DEFINE with REPLACE would reset the attributes in the other half.
        source.refuse(
                source.text().length(),
                "the script ends inside a continued command; remove the last " + continuation + " or add the rest");
        return Optional.of(source);
    }

    private Optional<Line> read(boolean continued) throws IOException {
        while (discarding) {
            Optional<Line> line = lines.next(true);
            if (line.isEmpty()) {
                discarding = false;
                return line;
            }
            discarding = goesOn(line.get());
        }
        return lines.next(continued);
    }

    private Source refuse(Source source, Line line) {
        String start = line.text().substring(0, Math.min(line.text().length(), ECHOED_OF_A_LONG_LINE));
        source.add(new Line(line.number(), start, false, true), 0, start.length());
        source.refuse(0, "the command is longer than %d characters; shorten it".formatted(MAX_COMMAND_LENGTH));
        discarding = goesOn(line);
        return source;
    }

    private static boolean goesOn(Line line) {
        return isComment(line) || (!line.cut() && continuationOf(line.text()) != 0);
    }

    private static boolean isComment(Line line) {
        return line.text().startsWith("*") || (!line.cut() && lastNonBlank(line.text()) < 0);
    }

    private static char continuationOf(String text) {
        char last = text.charAt(lastNonBlank(text));
        return last == '+' || last == '-' ? last : 0;
    }

    private static int lastNonBlank(String text) {
        int index = text.length() - 1;
        while (index >= 0 && ScriptText.isBlank(text.charAt(index))) {
            index--;
        }
        return index;
    }
}
