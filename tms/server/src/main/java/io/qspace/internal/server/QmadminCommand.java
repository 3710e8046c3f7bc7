package io.qspace.internal.server;

import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.server.qmadmin.Dialogue;
import io.qspace.internal.server.qmadmin.Qmadmin;
import io.qspace.internal.server.tool.Text;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        name = "qmadmin",
        description = {
            "Runs Tuxedo's qmadmin commands from standard input; help lists them.",
            "A command that fails changes nothing, and the rest still run."
        },
        exitCodeList = {"0:Every command succeeded", "1:A command failed", "2:The command line is wrong"},
        footer = {
            "%nExample: qspace qmadmin /var/lib/queues <<EOF",
            "         qspacecreate BANK 62839 100 6 4 9 3 ERRORS y 16",
            "         qopen BANK",
            "         qcreate TRANSFER priority none 2 30 80%% 0%% \"\"",
            "         EOF"
        })
final class QmadminCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "DEVICE",
            description = "A directory with a subdirectory for each space; by default, QMCONFIG.")
    private String device = "";

    @Override
    public Integer call() throws IOException {
        Surroundings surroundings = console.surroundings();
        String directory = Optional.of(device)
                .filter(given -> !given.isBlank())
                .or(() -> surroundings.variable("QMCONFIG"))
                .orElseThrow(() -> console.misuse("There is no device; give DEVICE, or set QMCONFIG"));
        if (SpaceArgument.isUrl(directory)) {
            throw console.misuse("DEVICE is no URL, but the directory above a space's own");
        }
        try (Terminal terminal = Terminal.open(surroundings, "qmadmin", Qmadmin.commands())) {
            int failures = Qmadmin.run(Path.of(directory), new Streams(terminal, surroundings.input(), console));
            if (failures == 0 || terminal.interactive()) {
                return Program.DONE;
            }
            console.complain(Text.count(failures, "command", "commands") + " failed");
            return Program.FAILED;
        }
    }

    private static final class Streams extends FilterInputStream implements Dialogue {
        private final Terminal terminal;
        private final Console console;
        private @Nullable ScriptText script;
        private Runnable beforeWaiting = () -> {};
        private int typed;

        Streams(Terminal terminal, InputStream input, Console console) {
            super(input);
            this.terminal = terminal;
            this.console = console;
        }

        @Override
        public boolean interactive() {
            return terminal.interactive();
        }

        @Override
        public Optional<Line> read(String prompt, Runnable beforeWaiting) throws IOException {
            if (interactive()) {
                beforeWaiting.run();
                return terminal.readLine(Console.printable(prompt)).map(text -> new Line(++typed, text, false, false));
            }
            this.beforeWaiting = beforeWaiting;
            if (script == null) {
                script = ScriptText.of(this);
            }
            return script.next();
        }

        /** The script's reader calls this only when it has run out of lines. */
        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (available() == 0) {
                beforeWaiting.run();
            }
            return super.read(into, offset, length);
        }

        @Override
        public int rows() {
            return terminal.rows();
        }

        @Override
        public void print(String line) {
            console.println(line);
        }

        @Override
        public void complain(String line) {
            console.complain(line);
        }
    }
}
