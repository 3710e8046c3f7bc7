package io.qspace.internal.mqsc;

import io.qspace.api.QSpaceException;
import io.qspace.internal.mqsc.Parser.Statement;
import io.qspace.internal.mqsc.Result.Status;
import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs a script as runmqsc does: command by command, going on after errors. For one script and one thread. */
public final class Interpreter {
    private static final int SEGMENT_LENGTH = 72;

    /** Where a script comes from. */
    public interface Lines {
        /** Returns the next line, or nothing at the end. It is {@code continued} if a command is waiting for it. */
        Optional<Line> next(boolean continued) throws IOException;

        static Lines of(ScriptText text) {
            return continued -> text.next();
        }
    }

    /** Hears of a script's progress, in order. */
    public interface Listener {
        void result(Result result);

        /** Gets a comment or blank line that is outside any command. */
        default void comment(String line) {}
    }

    private final Optional<Supplier<SpaceSession>> sessions;
    private final Listener listener;
    private Counts counts = Counts.NONE;
    private boolean ended;

    private Interpreter(Optional<Supplier<SpaceSession>> sessions, Listener listener) {
        this.sessions = sessions;
        this.listener = listener;
    }

    public static Counts run(Lines script, SpaceSession session, Listener listener) throws IOException {
        return run(script, () -> session, listener);
    }

    /** Asks for a session at each command, so that the caller need not keep one while it waits for the next. */
    public static Counts run(Lines script, Supplier<SpaceSession> sessions, Listener listener) throws IOException {
        return new Interpreter(Optional.of(sessions), listener).read(script);
    }

    /** Checks a script's syntax, which needs no space. */
    public static Counts verify(Lines script, Listener listener) throws IOException {
        return new Interpreter(Optional.empty(), listener).read(script);
    }

    private Counts read(Lines script) throws IOException {
        SourceReader reader = new SourceReader(script);
        while (!ended) {
            reader.next().ifPresentOrElse(this::interpret, () -> ended = true);
        }
        return counts;
    }

    /** Nothing on a line is run unless all of it is right, since what follows a {@code ;} may be a would-be comment. */
    private void interpret(Source source) {
        String text = source.text();
        String shown = Secrets.hide(text);
        List<Statement> statements;
        List<Action> actions;
        try {
            if (source.flaw().isPresent()) {
                throw source.flaw().get();
            }
            statements = Parser.parse(text);
            actions = statements.stream().map(Commands::translate).toList();
        } catch (SyntaxError error) {
            report(misspelt(source, shown, error));
            return;
        }
        if (statements.isEmpty()) {
            source.lines(shown).forEach(listener::comment);
        }
        for (int i = 0; i < statements.size() && !ended; i++) {
            Statement statement = statements.get(i);
            List<String> echo =
                    i == 0 ? source.lines(shown) : List.of(shown.substring(statement.start(), statement.end()));
            perform(
                    actions.get(i),
                    echo,
                    i == 0 ? source.doubt() : Optional.empty(),
                    () -> source.place(statement.start()));
        }
    }

    private void perform(Action action, List<String> echo, Optional<String> doubt, Supplier<String> place) {
        int number = counts.read() + 1;
        if (action.equals(Action.END)) {
            listener.result(Result.done(number, echo, List.of(), List.of()));
            ended = true;
            return;
        }
        List<Answer> answers;
        Optional<SpaceSession> session = Optional.empty();
        try {
            session = sessions.map(Supplier::get);
            answers = session.map(action.work()).orElse(List.of());
        } catch (QSpaceException | Refusal e) {
            Refusal refusal = e instanceof QSpaceException failure ? Refusal.of(failure) : (Refusal) e;
            ended = session.filter(SpaceSession::isUsable).isEmpty();
            String problem = place.get() + ": " + refusal.getMessage();
            report(Result.failed(number, echo, ended ? Status.LOST : Status.FAILED, refusal.answer(), problem));
            return;
        }
        List<String> warnings =
                Stream.concat(doubt.stream(), action.warning().stream()).toList();
        report(Result.done(number, echo, answers, warnings));
    }

    private Result misspelt(Source source, String shown, SyntaxError error) {
        int end = error.at;
        while (end < shown.length() && end < error.at + SEGMENT_LENGTH / 2 && !ScriptText.isBlank(shown.charAt(end))) {
            end++;
        }
        String segment = shown.substring(Math.max(0, end - SEGMENT_LENGTH), end).strip();
        // The cause may cite what it found, which must not be part of a secret.
        boolean hidden = error.at < shown.length()
                && shown.charAt(error.at) != source.text().charAt(error.at);
        String cause = hidden ? "a secret's value, or what follows it, is wrong; check its quotes" : error.getMessage();
        return new Result(
                counts.read() + 1,
                source.lines(shown),
                Status.SYNTAX_ERROR,
                List.of(Answer.of(8405, "Syntax error detected at or near end of command segment below:-")),
                List.of(),
                Optional.of(segment),
                Optional.of(source.place(error.at) + ": " + cause));
    }

    private void report(Result result) {
        counts = counts.plus(result.status());
        listener.result(result);
    }
}
