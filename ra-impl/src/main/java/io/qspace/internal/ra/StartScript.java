package io.qspace.internal.ra;

import static java.lang.System.Logger.Level.ERROR;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.mqsc.Counts;
import io.qspace.internal.mqsc.Interpreter;
import io.qspace.internal.mqsc.Result;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.mqsc.Transcript;
import io.qspace.internal.port.SpaceSession;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The MQSC that an adapter applies once it has started. A script that cannot be read or parsed fails the deployment
 * before any of it has run. A command that the space refuses is only logged, since recovery needs the adapter.
 */
final class StartScript {
    private final String path;
    private final byte[] contents;

    private StartScript(String path, byte[] contents) {
        this.path = path;
        this.contents = contents;
    }

    static StartScript read(String path) {
        List<String> problems = new ArrayList<>();
        try {
            StartScript script = new StartScript(path, Files.readAllBytes(Path.of(path)));
            Interpreter.verify(
                    script.lines(),
                    result -> result.problem().map(Transcript::printable).ifPresent(problems::add));
            if (problems.isEmpty()) {
                return script;
            }
        } catch (IOException | InvalidPathException e) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Cannot read the script %s: %s; mend the property script".formatted(path, e),
                    e);
        }
        String others = problems.size() == 1 ? "" : " (qspace mqsc -v lists all %d errors)".formatted(problems.size());
        throw new QSpaceException(
                Reason.INVALID_ARGUMENT,
                "None of the script %s was run. %s%s".formatted(path, problems.get(0), others));
    }

    /** Throws if the space fails meanwhile, so that it is tried again. */
    void apply(SpaceSession session) {
        Set<String> warnings = new HashSet<>();
        Counts counts;
        try {
            counts = Interpreter.run(lines(), session, result -> log(result, warnings));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (counts.lost()) {
            throw new QSpaceException(Reason.UNAVAILABLE, "The space stopped during the script " + path);
        }
        Adapter.LOG.log(
                INFO,
                () -> "Applied %s: %d commands, of which %d failed".formatted(path, counts.read(), counts.failed()));
    }

    /** A dump gives the same warning hundreds of times. */
    private void log(Result result, Set<String> warned) {
        result.problem()
                .ifPresent(problem -> Adapter.LOG.log(ERROR, () -> path + ": " + Transcript.printable(problem)));
        result.warnings().stream()
                .filter(warned::add)
                .forEach(warning -> Adapter.LOG.log(WARNING, () -> path + ": " + warning));
    }

    private Interpreter.Lines lines() throws IOException {
        return Interpreter.Lines.of(ScriptText.of(new ByteArrayInputStream(contents)));
    }
}
