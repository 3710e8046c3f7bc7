package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.qspace.api.QSpaceException;
import io.qspace.internal.mqsc.Answer;
import io.qspace.internal.mqsc.Commands;
import io.qspace.internal.mqsc.Counts;
import io.qspace.internal.mqsc.Dump;
import io.qspace.internal.mqsc.Interpreter;
import io.qspace.internal.mqsc.Result;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.mqsc.Transcript;
import io.qspace.internal.server.tool.Attachment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(
        name = "mqsc",
        description = {
            "Runs IBM MQ's MQSC commands from standard input, as runmqsc does.",
            "A command that fails changes nothing, and the rest still run."
        },
        exitCodeOnInvalidInput = Counts.NOT_RUN,
        exitCodeList = {
            "0:Every command succeeded",
            "10:A command failed, or has a syntax error",
            "20:The script was not run, or not to its end"
        },
        footer = {
            "%nExamples: qspace mqsc /var/lib/payments < queues.mqsc",
            "          qspace mqsc -v -f queues.mqsc",
            "          echo 'DISPLAY QSTATUS(*)' | qspace mqsc --json /var/lib/payments",
            "          qspace mqsc --dump /var/lib/payments > payments.mqsc"
        })
final class MqscCommand implements Callable<Integer> {
    @Mixin
    private Console console = new Console();

    @Mixin
    private SpaceArgument space = new SpaceArgument();

    @Option(
            names = {"-v", "--verify"},
            description = "Only check the syntax. No space is needed.")
    private boolean verify;

    @Option(
            names = {"-e", "--no-echo"},
            description = "Do not repeat the commands in the output.")
    private boolean quiet;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Read this script, and not standard input.")
    private @Nullable Path file;

    @Option(
            names = "--json",
            description = "Print the displayed objects as a JSON array, and errors and warnings on standard error.")
    private boolean json;

    @Option(names = "--dump", description = "Print a script that recreates the space's definitions, as dmpmqcfg does.")
    private boolean dump;

    private interface Script {
        Optional<Line> next(boolean continued, Runnable beforeWaiting) throws IOException;
    }

    @Override
    public Integer call() {
        if (dump && (verify || json || file != null)) {
            throw console.misuse("--dump reads no script; leave out -v, -f and --json");
        }
        try {
            return dump ? dump() : read();
        } catch (QSpaceException e) {
            console.complain(String.valueOf(e.getMessage()));
        } catch (IOException | InvalidPathException e) {
            console.complain(e + "; check the path and its permissions");
        }
        return Counts.NOT_RUN;
    }

    /** Prints once the space is closed, since a slow reader of the output would keep everyone else out of it. */
    private int dump() {
        space.use(session -> {
                    List<String> lines = new ArrayList<>();
                    Dump.write(session, lines::add);
                    return lines;
                })
                .forEach(this::print);
        return Counts.ALL_DONE;
    }

    private int read() throws IOException {
        if (file != null) {
            try (InputStream bytes = Files.newInputStream(file)) {
                ScriptText text = ScriptText.of(bytes);
                return interpret((continued, beforeWaiting) -> text.next(), !quiet);
            }
        }
        try (Terminal terminal = Terminal.open(console.surroundings(), "mqsc", Commands.keywords())) {
            ShellInput input = new ShellInput(terminal, console.surroundings().input());
            return interpret(
                    (continued, beforeWaiting) -> input.read(continued ? "    + " : "mqsc> ", beforeWaiting),
                    !quiet && !terminal.interactive());
        }
    }

    private int interpret(Script script, boolean echo) throws IOException {
        if (json) {
            JsonListing listing = new JsonListing(console.surroundings());
            Counts counts = run(script, result -> list(result, listing), name -> {});
            listing.finish();
            return counts.exitCode();
        }
        Transcript transcript = new Transcript(this::print, echo);
        Counts counts = run(script, transcript, name -> print("Starting MQSC for queue manager " + name + "."));
        transcript.counts(counts, !verify);
        return counts.exitCode();
    }

    private Counts run(Script script, Interpreter.Listener listener, Consumer<String> greeting) throws IOException {
        if (verify) {
            return Interpreter.verify(continued -> script.next(continued, () -> {}), listener);
        }
        try (Attachment attached = new Attachment(space.url())) {
            greeting.accept(attached.session().identity().name());
            return Interpreter.run(continued -> script.next(continued, attached::letGo), attached::session, listener);
        }
    }

    private void list(Result result, JsonListing listing) {
        result.problem()
                .ifPresent(problem -> console.complain(result.answers().get(0).code() + ": " + problem));
        result.warnings().forEach(console::complain);
        result.answers().stream()
                .filter(answer -> !answer.fields().isEmpty())
                .map(MqscCommand::objectOf)
                .forEach(listing::add);
    }

    private static JsonObject objectOf(Answer answer) {
        JsonObject object = new JsonObject();
        for (Answer.Field field : answer.fields()) {
            switch (field.shape()) {
                case NUMBER -> object.addProperty(field.name(), Long.valueOf(field.value()));
                case FLAG -> object.addProperty(field.name(), field.value().equals("YES"));
                case LIST -> object.add(field.name(), arrayOf(field.items()));
                case WORD, TEXT -> object.addProperty(field.name(), field.value());
            }
        }
        return object;
    }

    private static JsonArray arrayOf(List<String> items) {
        JsonArray array = new JsonArray();
        items.forEach(array::add);
        return array;
    }

    /** A dump that could not be written must not pass for a backup, so this reports a full disk. */
    private void print(String line) {
        console.surroundings().writeLine(line.getBytes(UTF_8));
    }
}
