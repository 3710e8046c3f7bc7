package io.qspace.internal.server;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * What the program is given besides its arguments.
 *
 * @param output standard output as bytes. Unlike {@link System#out}, it reports a write that fails
 * @param atTerminal input and output may both be a terminal
 */
record Surroundings(InputStream input, OutputStream output, Map<String, String> environment, boolean atTerminal) {
    @SuppressWarnings("SystemConsoleNull") // Where a console proves nothing, Terminal finds that out.
    static Surroundings ofProcess() {
        return new Surroundings(
                System.in, new FileOutputStream(FileDescriptor.out), System.getenv(), System.console() != null);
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
}
