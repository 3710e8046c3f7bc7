package io.qspace.internal.mqsc;

import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * A script's whole transcript, for callers that have no terminal.
 *
 * @param text cut short at {@link #MAX_LENGTH}, but always with the closing counts
 * @param problems the line, column and cause of each of the first errors
 */
public record Report(String text, int exitCode, List<String> problems) {
    static final int MAX_LENGTH = 1_000_000;

    private static final int MAX_PROBLEMS = 20;

    public static Report of(ScriptText script, SpaceSession session) {
        return of(script, session, () -> true);
    }

    /** Asks {@code goOn} before each command but the first. */
    static Report of(ScriptText script, SpaceSession session, BooleanSupplier goOn) {
        try {
            return new Run(script, goOn).in(session);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Run implements Interpreter.Lines, Interpreter.Listener {
        private final ScriptText script;
        private final BooleanSupplier goOn;
        private final StringBuilder text = new StringBuilder();
        private final List<String> problems = new ArrayList<>();
        private final Transcript transcript = new Transcript(this::keep, true);
        private boolean begun;
        private boolean cut;
        private int stoppedBefore;

        Run(ScriptText script, BooleanSupplier goOn) {
            this.script = script;
            this.goOn = goOn;
        }

        Report in(SpaceSession session) throws IOException {
            Counts counts = Interpreter.run(this, session, this);
            if (cut) {
                text.append("The rest of this transcript is left out, since it is too long.\n");
            }
            if (stoppedBefore > 0) {
                text.append("The space is closing, so the script was not run from line ")
                        .append(stoppedBefore)
                        .append(" on.\n");
            }
            new Transcript(line -> text.append(line).append('\n'), false).counts(counts, true);
            return new Report(
                    text.toString(), stoppedBefore > 0 ? Counts.NOT_RUN : counts.exitCode(), List.copyOf(problems));
        }

        @Override
        public Optional<Line> next(boolean continued) throws IOException {
            Optional<Line> line = script.next();
            if (line.isPresent() && begun && !continued && !goOn.getAsBoolean()) {
                stoppedBefore = line.get().number();
                return Optional.empty();
            }
            return line;
        }

        @Override
        public void comment(String line) {
            transcript.comment(line);
        }

        @Override
        public void result(Result result) {
            begun = true;
            if (problems.size() < MAX_PROBLEMS) {
                result.problem().map(Transcript::printable).ifPresent(problems::add);
            }
            transcript.result(result);
        }

        private void keep(String line) {
            cut |= text.length() + line.length() >= MAX_LENGTH;
            if (!cut) {
                text.append(line).append('\n');
            }
        }
    }
}
