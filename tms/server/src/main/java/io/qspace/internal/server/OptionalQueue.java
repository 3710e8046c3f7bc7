package io.qspace.internal.server;

import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.server.tool.Text;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code [SPACE] [QUEUE]} of a command line. A lone word is a queue if there is a default space and it names no other. */
record OptionalQueue(SpaceUrl url, Optional<String> queue) {
    static final String LABEL = "[SPACE] [QUEUE]";

    static OptionalQueue of(List<String> words, CommandSpec command) {
        if (words.size() > 2) {
            throw new CommandLine.ParameterException(
                    command.commandLine(), Text.quoted(Console.printable(words.get(2))) + " is one argument too many");
        }
        boolean namesSpace = words.size() == 2 || (words.size() == 1 && isSpace(words.get(0), command));
        return new OptionalQueue(
                SpaceArgument.urlOf(namesSpace ? words.get(0) : null, command),
                words.stream().skip(namesSpace ? 1 : 0).findFirst());
    }

    /** Returns the space as a suggested command is to name it, with no password. */
    String spaceInCommands() {
        return SpaceArgument.nameOf(url);
    }

    private static boolean isSpace(String word, CommandSpec command) {
        return SpaceArgument.isUrl(word)
                || word.startsWith("/")
                || Files.isDirectory(Path.of(word))
                || new DefaultSpace(Program.surroundingsOf(command)).get().isEmpty();
    }
}
