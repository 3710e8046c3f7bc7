package io.qspace.internal.server.qmadmin;

import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.server.qmadmin.Parameter.Kind;
import io.qspace.internal.server.tool.Text;
import io.qspace.internal.server.tool.Words;
import io.qspace.internal.server.tool.Words.Word;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one command's arguments: those on its line, then an answer for each that is missing, then its confirmation.
 *
 * <p>A person who gives a bad answer is asked again. A script cannot be, so its command fails; but the rest of its
 * answers are still read, or they would run as commands. A line that is no answer and is a command ends them early.
 */
final class Interview {
    /** Documents turn a dash into an en dash. */
    private static final Pattern OPTIONS = Pattern.compile("(?s)[-\u2013][A-Za-z].*");

    private final Language language;
    private final Screen screen;
    private final Verb verb;
    private final Line line;
    private final Words words;
    private final Arguments arguments;
    private @Nullable Refusal refusal;
    private boolean prompted;
    private boolean answersEnded;

    Interview(Language language, Screen screen, Verb verb, Line line) {
        this.language = language;
        this.screen = screen;
        this.verb = verb;
        this.line = line;
        this.words = new Words(line.text());
        this.arguments = new Arguments(new Place(line.number(), words.next().column()));
    }

    /** Tells whether the command was more than one line. */
    boolean hasPrompted() {
        return prompted;
    }

    /**
     * Returns the arguments, or nothing if the command was declined.
     *
     * @param filtered qscan has narrowed the messages that commands act on
     */
    Optional<Arguments> conduct(boolean filtered) throws IOException {
        List<Parameter<?>> missing = new ArrayList<>(verb.positionals());
        readLine(missing);
        answersEnded = refusal != null && screen.interactive();
        for (Parameter<?> parameter : missing) {
            if (parameter.isPrompted()) {
                ask(parameter);
            }
        }
        boolean confirmed = !needsConfirmation()
                || confirm(filtered && verb.has(Verb.Trait.CONFIRMS_IF_UNFILTERED) && !screen.interactive());
        if (refusal != null) {
            throw refusal;
        }
        return confirmed ? Optional.of(arguments) : Optional.empty();
    }

    private void readLine(List<Parameter<?>> missing) {
        while (words.hasNextBeforeComment()) {
            Word word = nextWord();
            if (!word.quoted() && OPTIONS.matcher(word.text()).matches()) {
                readOptions(word);
            } else if (missing.isEmpty()) {
                refuse(
                        placeOf(word),
                        "%s is one argument too many; put quotes around any that has blanks. Usage: %s"
                                .formatted(Text.quoted(word.text()), verb.usage()));
            } else {
                accept(missing.remove(0), word.text(), line, word.column());
            }
        }
    }

    /** Reads as getopt does: {@code -fy} is two flags, and {@code -n10} an option with its value. */
    private void readOptions(Word word) {
        for (int i = 1; i < word.text().length(); i++) {
            char letter = word.text().charAt(i);
            Optional<Parameter<?>> found = verb.option(letter);
            if (found.isEmpty()) {
                refuse(placeOf(word), "%s has no option -%c. Usage: %s".formatted(verb.name(), letter, verb.usage()));
                skipLikelyValue();
                return;
            }
            Parameter<?> option = found.get();
            if (!option.label().isEmpty()) {
                readValue(option, word, word.text().substring(i + 1));
                return;
            }
            accept(option, "", line, word.column());
        }
    }

    private void readValue(Parameter<?> option, Word word, String attached) {
        if (!attached.isEmpty()) {
            accept(option, attached, line, word.column());
        } else if (words.hasNext()) {
            Word value = nextWord();
            accept(option, value.text(), line, value.column());
        } else {
            refuse(placeOf(word), "%s has no value; give %s".formatted(option.name(), option.label()));
        }
    }

    /** Guesses that an unknown option is like the command's others, so as to know how many answers will follow. */
    private void skipLikelyValue() {
        boolean takesValues = verb.parameters().stream()
                .anyMatch(each -> each.kind() == Kind.OPTION && !each.label().isEmpty());
        if (takesValues && words.hasNextBeforeComment()) {
            nextWord();
        }
    }

    private Word nextWord() {
        Word word = words.next();
        if (word.unclosedAt() > 0) {
            refuse(new Place(line.number(), word.unclosedAt()), "This quote is never closed; add its partner");
        }
        return word;
    }

    private void accept(Parameter<?> parameter, String text, Line source, int column) {
        try {
            put(parameter, text, source, column);
        } catch (Refusal bad) {
            remember(bad);
        }
    }

    private void put(Parameter<?> parameter, String text, Line source, int column) {
        Screen.requireLength(source);
        Place place = new Place(source.number(), column);
        if (!(text.isEmpty() && parameter.kind() == Kind.DEFAULTED)) {
            arguments.put(parameter, text, place);
        }
        if (source.guessed() && text.chars().anyMatch(c -> c > 0x7F)) {
            screen.warn(place, "the line is not UTF-8, so this was read as Windows-1252: " + Text.quoted(text));
        }
    }

    private void ask(Parameter<?> parameter) throws IOException {
        boolean first = !prompted;
        boolean afterComment = false;
        while (!answersEnded) {
            Optional<Line> next = nextAnswer(parameter.label());
            boolean isCommand = next.isPresent() && isQueueCommand(next.get());
            if (parameter.kind() == Kind.TEXT
                    && !screen.interactive()
                    && (next.isEmpty() || (isCommand && (first || afterComment)))) {
                // The text comes last, and scripts that have none leave it out in all these ways.
                next.ifPresent(screen::unread);
                return;
            }
            if (next.isEmpty()) {
                endAnswers(next, parameter.name());
                return;
            }
            Words answer = new Words(next.get().text());
            if (answer.hasNextBeforeComment()) {
                if (answer(parameter, next.get(), answer)) {
                    return;
                }
            } else if (answer.hasNext()) {
                afterComment = true;
            } else if (parameter.kind() != Kind.REQUIRED) {
                return;
            }
        }
    }

    /** Returns false if the question should be put again. */
    private boolean answer(Parameter<?> parameter, Line source, Words answer) {
        int column = answer.column();
        try {
            put(parameter, textOf(source, answer), source, column);
        } catch (Refusal bad) {
            if (screen.interactive()) {
                screen.complain(bad.placeOr(arguments.place()), String.valueOf(bad.getMessage()));
                return false;
            } else if (parameter.kind() != Kind.TEXT && language.startOf(source).isPresent()) {
                endAnswers(Optional.of(source), parameter.name());
            } else {
                remember(bad);
            }
        }
        return true;
    }

    /** An answer is its whole line, which needs no quotes but may have them. */
    private static String textOf(Line source, Words answer) {
        int start = source.text().offsetByCodePoints(0, answer.column() - 1);
        Word first = answer.next();
        boolean alone = !answer.hasNextBeforeComment() && first.unclosedAt() == 0;
        return alone ? first.text() : source.text().substring(start).strip();
    }

    private boolean needsConfirmation() {
        return !arguments.has(Verb.YES)
                && (verb.has(Verb.Trait.CONFIRMS)
                        || verb.has(Verb.Trait.CONFIRMS_IF_UNFILTERED)
                        || (verb.has(Verb.Trait.CONFIRMS_IF_FORCED) && arguments.has(Verb.FORCE)));
    }

    private boolean confirm(boolean mayBeLeftOut) throws IOException {
        Parameter<Boolean> sure = Parameter.defaulted(
                "confirmation (y, or the option -y)",
                "Really " + (verb.name() + " " + arguments).strip() + "? (y or n) [n]",
                Values::yesOrNo);
        while (mayBeLeftOut && !answersEnded) {
            Optional<Line> next = nextAnswer(sure.label());
            if (next.isEmpty() || new Words(next.get().text()).hasNextBeforeComment()) {
                next.ifPresent(screen::unread);
                if (next.isEmpty() || language.startOf(next.get()).isPresent()) {
                    return true;
                }
                break;
            }
        }
        ask(sure);
        return arguments.find(sure).orElse(false);
    }

    private Optional<Line> nextAnswer(String prompt) throws IOException {
        prompted = true;
        return screen.read(prompt + ": ");
    }

    /** Tells whether a line is one of the commands that no program is likely to be named after, as echo is. */
    private boolean isQueueCommand(Line candidate) {
        return language.startOf(candidate)
                .filter(found -> found.name().startsWith("q"))
                .isPresent();
    }

    private void endAnswers(Optional<Line> command, String missing) {
        answersEnded = true;
        command.ifPresent(screen::unread);
        String found = command.map(next -> "line " + next.number() + " is another command")
                .orElse("the input ends");
        refuse(
                new Place(line.number(), words.column()),
                "%s has no answer for %s, and %s. Usage: %s".formatted(verb.name(), missing, found, verb.usage()));
    }

    private void refuse(Place place, String problem) {
        remember(new Refusal(place, problem));
    }

    /** Keeps the first fault, since later ones may only follow from it. */
    private void remember(Refusal fault) {
        refusal = refusal == null ? fault : refusal;
    }

    private Place placeOf(Word word) {
        return new Place(line.number(), word.column());
    }
}
