package io.qspace.internal.port;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A run of the {@code qspace} program that would help. The space does not know how its caller names it, so that is left out.
 *
 * @param arguments those that follow the space
 * @param input a line for its standard input, or empty
 */
public record Remedy(String purpose, String command, List<String> arguments, String input) {
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:@%+,=-]+");
    private static final Pattern SPECIAL_IN_DOUBLE_QUOTES = Pattern.compile("[\"$`\\\\!]");

    public static Remedy of(String purpose, String command, String... arguments) {
        return new Remedy(purpose, command, List.of(arguments), "");
    }

    public static Remedy ofMqsc(String purpose, String line) {
        return new Remedy(purpose, "mqsc", List.of(), line);
    }

    /** Returns a line for a POSIX shell, in which whatever users wrote is quoted. */
    public String commandLine(String space) {
        String run = Stream.concat(Stream.of("qspace", command, space), arguments.stream())
                .map(Remedy::quoted)
                .collect(joining(" "));
        return input.isEmpty() ? run : "echo " + quoted(input) + " | " + run;
    }

    private static String quoted(String word) {
        if (PLAIN_WORD.matcher(word).matches()) {
            return word;
        }
        return word.contains("'") && !SPECIAL_IN_DOUBLE_QUOTES.matcher(word).find()
                ? '"' + word + '"'
                : "'" + word.replace("'", "'\\''") + "'";
    }
}
