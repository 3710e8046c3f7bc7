package io.qspace.internal.server;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/**
 * What the program is given besides its arguments.
 *
 * @param output standard output as bytes. Unlike {@link System#out}, it reports a write that fails
 * @param atTerminal input and output are both a terminal
 */
record Surroundings(InputStream input, OutputStream output, Map<String, String> environment, boolean atTerminal) {

    static Surroundings ofProcess() {
        return new Surroundings(System.in, new FileOutputStream(FileDescriptor.out), System.getenv(), isAtTerminal());
    }

    /** Returns once the line has left this process. */
    void writeLine(byte[] line) {
        byte[] ended = Arrays.copyOf(line, line.length + 1);
        ended[line.length] = '\n';
        try {
            output.write(ended);
            output.flush();
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.CLOSED,
                    "Cannot write to standard output (" + e.getMessage()
                            + "); whatever was not written is still in the space",
                    e);
        }
    }

    /** An empty variable counts as unset. */
    Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isBlank());
    }

    /** Returns the place of one of this user's own files. Its directory may not exist yet. */
    Path userFile(String name) {
        Path home = Path.of(variable("HOME").orElseGet(() -> System.getProperty("user.home")));
        return variable("XDG_CONFIG_HOME")
                .map(Path::of)
                .orElse(home.resolve(".config"))
                .resolve("qspace")
                .resolve(name);
    }

    /** From Java 22 on, there may be a console with no terminal. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isAtTerminal() {
        try {
            return System.console() != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) java.io.Console.class
                                    .getMethod("isTerminal")
                                    .invoke(System.console()));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
