package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.internal.mqsc.Secrets;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.completer.StringsCompleter;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.TerminalBuilder;

/** A shell's lines: typed at a terminal, with history and completion, or read from a pipe. */
interface Terminal extends Closeable {
    /**
     * Opens standard input.
     *
     * @param shell names the history file
     * @param words what the tab key completes
     */
    static Terminal open(Surroundings surroundings, String shell, Collection<String> words) {
        if (surroundings.atTerminal()) {
            try {
                return new Typed(surroundings, shell, words);
            } catch (IOException | IllegalStateException notATerminal) {
                // Whatever it is, it can still be read.
            }
        }
        return new Piped(new BufferedReader(new InputStreamReader(surroundings.input(), UTF_8)));
    }

    /** Tells whether a person is typing. Until the first {@link #readLine}, no input has been read. */
    boolean interactive();

    /** Returns the next line, or nothing at the end of input or on Ctrl-C. Only a terminal shows the prompt. */
    Optional<String> readLine(String prompt) throws IOException;

    /** Returns how many lines fit on the screen. */
    default int rows() {
        return Integer.MAX_VALUE;
    }

    record Piped(BufferedReader lines) implements Terminal {
        @Override
        public boolean interactive() {
            return false;
        }

        @Override
        public Optional<String> readLine(String prompt) throws IOException {
            return Optional.ofNullable(lines.readLine());
        }

        @Override
        public void close() {}
    }

    final class Typed implements Terminal {
        private final LineReader editor;

        private Typed(Surroundings surroundings, String shell, Collection<String> words) throws IOException {
            editor = LineReaderBuilder.builder()
                    .terminal(TerminalBuilder.builder().system(true).dumb(false).build())
                    .history(new DefaultHistory() {
                        @Override
                        public void add(Instant time, String line) {
                            if (!Secrets.areIn(line)) {
                                super.add(time, line);
                            }
                        }
                    })
                    .completer(new StringsCompleter(words))
                    // Backslashes, quotes and ! are for the shell to interpret.
                    .parser(new DefaultParser().escapeChars(null).quoteChars(new char[0]))
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.CASE_INSENSITIVE, true)
                    .variable(LineReader.HISTORY_FILE, surroundings.userFile(shell + "-history"))
                    .build();
        }

        @Override
        public boolean interactive() {
            return true;
        }

        @Override
        public Optional<String> readLine(String prompt) {
            try {
                return Optional.of(editor.readLine(prompt.replace("%", "%%")));
            } catch (EndOfFileException | UserInterruptException e) {
                return Optional.empty();
            }
        }

        @Override
        public int rows() {
            int rows = editor.getTerminal().getSize().getRows();
            return rows > 1 ? rows : Terminal.super.rows();
        }

        @Override
        public void close() throws IOException {
            editor.getTerminal().close();
        }
    }
}
