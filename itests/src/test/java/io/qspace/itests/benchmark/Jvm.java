package io.qspace.itests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A fresh JVM that runs a {@link Contestant}. Closing it is a SIGKILL. */
final class Jvm implements AutoCloseable {
    private final Process process;
    private final Writer commands;
    private final BufferedReader answers;
    private final Path log;

    /** The launcher, if any, is a program and its options, which is to start the JVM. */
    Jvm(String provider, Path directory, String heap, String... launcher) throws IOException {
        List<String> command = new ArrayList<>(List.of(launcher));
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options(heap));
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Contestant.class.getName(),
                provider,
                directory.toString()));
        log = directory.resolveSibling(directory.getFileName() + ".log");
        process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
        commands = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
    }

    static List<String> options(String heap) {
        return Stream.of(("-Xmx" + heap + " " + System.getProperty("benchmark.jvmOptions", "")).split(" ", -1))
                .filter(option -> !option.isEmpty())
                .toList();
    }

    double[] ask(String command) throws IOException {
        commands.write(command + "\n");
        commands.flush();
        for (String line = answers.readLine(); line != null; line = answers.readLine()) {
            if (line.startsWith(Contestant.ANSWER)) {
                return Stream.of(line.split(" ", -1))
                        .skip(1)
                        .mapToDouble(Double::parseDouble)
                        .toArray();
            }
        }
        throw new IllegalStateException("'" + command + "' failed; see " + log);
    }

    /** Stops the JVM in its tracks, so that its background work does not run in another's turn. */
    void freeze() throws IOException, InterruptedException {
        signal("STOP");
    }

    void thaw() throws IOException, InterruptedException {
        signal("CONT");
    }

    /** Lets the JVM end by itself, so that its launcher can finish its report. */
    void finish() throws IOException, InterruptedException {
        commands.close();
        process.waitFor();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }

    private void signal(String name) throws IOException, InterruptedException {
        if (new ProcessBuilder("sh", "-c", "kill -s %s %d".formatted(name, process.pid()))
                        .start()
                        .waitFor()
                != 0) {
            throw new IllegalStateException("The JVM has gone; see " + log);
        }
    }
}
