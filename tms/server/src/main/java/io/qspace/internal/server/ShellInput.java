package io.qspace.internal.server;

import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.mqsc.ScriptText.Line;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A shell's numbered lines, typed or from a script. It says when it is about to wait, so a stopped space can be let go. */
final class ShellInput {
    private final Terminal terminal;
    private final InputStream input;
    private @Nullable ScriptText script;
    private Runnable beforeWaiting = () -> {};
    private int typed;

    ShellInput(Terminal terminal, InputStream input) {
        this.terminal = terminal;
        this.input = new FilterInputStream(input) {
            /** The script's reader calls this only when it has run out of lines. */
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                if (available() == 0) {
                    beforeWaiting.run();
                }
                return super.read(into, offset, length);
            }
        };
    }

    /** Returns the next line, or nothing at the end. Only a terminal shows the prompt. */
    Optional<Line> read(String prompt, Runnable beforeWaiting) throws IOException {
        if (terminal.interactive()) {
            beforeWaiting.run();
            return terminal.readLine(Console.printable(prompt)).map(text -> new Line(++typed, text, false, false));
        }
        this.beforeWaiting = beforeWaiting;
        if (script == null) {
            script = ScriptText.of(input);
        }
        return script.next();
    }
}
