package io.qspace.internal.server;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's standard output. What users wrote reaches the terminal as text and never as control characters. */
@CommandLine.Command
final class Console {
    @SuppressWarnings("NullAway.Init")
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    void println(String line) {
        PrintWriter out = command.commandLine().getOut();
        out.println(printable(line));
        out.flush();
    }

    /** Writes to standard error. */
    void complain(String line) {
        complain(command.commandLine(), line);
    }

    static void complain(CommandLine command, String line) {
        command.getErr().println("qspace: " + printable(withoutPasswords(line)));
        command.getErr().flush();
    }

    Progress progress() {
        return new Progress(this::complain, Progress.INTERVAL);
    }

    void requireAtMostOne(String... options) {
        requireAtMostOne(command, options);
    }

    static void requireAtMostOne(CommandSpec command, String... options) {
        List<String> given = Stream.of(options)
                .filter(command.commandLine().getParseResult()::hasMatchedOption)
                .toList();
        if (given.size() > 1) {
            throw new CommandLine.ParameterException(
                    command.commandLine(), "Give only one of " + String.join(" and ", given));
        }
    }

    CommandSpec command() {
        return command;
    }

    OptionalQueue optionalQueue(List<String> words) {
        return OptionalQueue.of(words, command);
    }

    Surroundings surroundings() {
        return Program.surroundingsOf(command);
    }

    /** Returns the error for a command line that parses but makes no sense. */
    CommandLine.ParameterException misuse(String problem) {
        return new CommandLine.ParameterException(command.commandLine(), printable(problem));
    }

    /** Masks a URL's password, wherever the URL was mistakenly given. */
    static String withoutPasswords(String text) {
        return text.replaceAll("(?<=[?&]password=)[^&\\s']+", "***");
    }

    static String printable(String text) {
        return text.replaceAll("\\p{C}", "?");
    }
}
