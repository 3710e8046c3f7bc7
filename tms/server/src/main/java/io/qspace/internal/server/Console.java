package io.qspace.internal.server;

import java.io.PrintWriter;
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

    Surroundings surroundings() {
        return Program.surroundingsOf(command);
    }

    /** Returns the error for a command line that parses but makes no sense. */
    CommandLine.ParameterException misuse(String problem) {
        return new CommandLine.ParameterException(command.commandLine(), printable(problem));
    }

    static String printable(String text) {
        return text.replaceAll("\\p{C}", "?");
    }

    static String count(long number, String one, String several) {
        return number + " " + (number == 1 ? one : several);
    }

    static String messages(long number) {
        return count(number, "message", "messages");
    }
}
