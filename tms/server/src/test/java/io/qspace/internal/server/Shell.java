package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A user's shell: runs the program with their environment and input, in this JVM or apart. */
final class Shell {
    private final Map<String, String> environment = new HashMap<>();

    record Result(int exitCode, String output, String errors) {
        /** Returns standard output, having checked the exit code. */
        String expect(int expected) {
            assertThat(exitCode).as(output + errors).isEqualTo(expected);
            return output;
        }
    }

    Shell(Path home) {
        export("HOME", home);
        export("XDG_CONFIG_HOME", "");
        export("QSPACE", "");
        export("QSPACE_USER", "");
        export("QMCONFIG", "");
    }

    void export(String name, Object value) {
        environment.put(name, value.toString());
    }

    Result run(Object... arguments) {
        return pipe("", arguments);
    }

    Result pipe(String input, Object... arguments) {
        return pipe(input.getBytes(UTF_8), arguments);
    }

    Result pipe(byte[] input, Object... arguments) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exitCode = Program.commandLine(
                        new Surroundings(new ByteArrayInputStream(input), output, environment, false))
                .setOut(new PrintWriter(output, true, UTF_8))
                .setErr(new PrintWriter(errors, true, UTF_8))
                .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Result(exitCode, output.toString(UTF_8), errors.toString(UTF_8));
    }

    /** Prepares the program as another process. */
    ProcessBuilder apart(Object... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName()));
        Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().putAll(environment);
        return process;
    }
}
