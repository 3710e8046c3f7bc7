package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.internal.port.SpaceUrl;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Objects;

/** The ways to give the program a password, none of which is an argument that other users could see. */
final class PasswordInput {
    private static final String USER = "QSPACE_USER";
    private static final String PASSWORD = "QSPACE_PASSWORD";

    private PasswordInput() {}

    /** Returns a line that is typed unseen, or else the first of standard input. */
    static String read(Surroundings surroundings, String prompt) throws IOException {
        if (surroundings.atTerminal()) {
            return ask(prompt);
        }
        BufferedReader lines = new BufferedReader(new InputStreamReader(surroundings.input(), UTF_8.newDecoder()));
        return Objects.requireNonNullElse(lines.readLine(), "");
    }

    /** Adds to a URL what it lacks of its credentials, from the environment or the terminal. */
    static SpaceUrl signOn(SpaceUrl url, Surroundings surroundings) {
        String user = url.user().or(() -> surroundings.variable(USER)).orElse(null);
        if (user == null || url.password().isPresent()) {
            return url;
        }
        return url.as(
                user,
                surroundings
                        .variable(PASSWORD)
                        .orElseGet(
                                () -> surroundings.atTerminal() ? ask("Password for " + Console.printable(user)) : ""));
    }

    private static String ask(String prompt) {
        char[] typed = Objects.requireNonNull(System.console()).readPassword("%s: ", prompt);
        return typed == null ? "" : new String(typed);
    }
}
