package io.qspace.internal.server;

import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.net.TcpSpaceProvider;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.qmadmin.Dialogue;
import io.qspace.internal.server.qmadmin.Qmadmin;
import io.qspace.internal.server.tool.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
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
            description = "A directory with a subdirectory for each space, or a server's URL; by default, QMCONFIG.")
    private String device = "";

    @Override
    public Integer call() throws IOException {
        Surroundings surroundings = console.surroundings();
        String chosen = Optional.of(device)
                .filter(given -> !given.isBlank())
                .or(() -> surroundings.variable("QMCONFIG"))
                .orElseThrow(() -> console.misuse("There is no device; give DEVICE, or set QMCONFIG"));
        Optional<SpaceUrl> server =
                Optional.of(chosen).filter(SpaceArgument::isUrl).map(SpaceUrl::parse);
        if (server.isPresent() && !new TcpSpaceProvider().handles(server.get())) {
            throw console.misuse(
                    "For a space on this machine DEVICE is no URL, but the directory above the space's own");
        }
        try (Terminal terminal = Terminal.open(surroundings, "qmadmin", Qmadmin.commands())) {
            ShellInput input = new ShellInput(terminal, surroundings.input());
            Dialogue dialogue = new Streams(terminal, input, console);
            int failures =
                    server.isPresent() ? Qmadmin.run(server.get(), dialogue) : Qmadmin.run(Path.of(chosen), dialogue);
            if (failures == 0 || terminal.interactive()) {
                return Program.DONE;
            }
            console.complain(Text.count(failures, "command", "commands") + " failed");
            return Program.FAILED;
        }
    }

    private record Streams(Terminal terminal, ShellInput input, Console console) implements Dialogue {
        @Override
        public boolean interactive() {
            return terminal.interactive();
        }

        @Override
        public Optional<Line> read(String prompt, Runnable beforeWaiting) throws IOException {
            return input.read(prompt, beforeWaiting);
        }

        @Override
        public int rows() {
            return terminal.rows();
        }

        @Override
        public SpaceUrl signOn(SpaceUrl url) {
            return PasswordInput.signOn(url, console.surroundings());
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
