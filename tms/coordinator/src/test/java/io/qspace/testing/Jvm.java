package io.qspace.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A child JVM in an empty working directory of its own. */
public final class Jvm implements AutoCloseable {
    private final Path workingDirectory;
    private final Path output;
    private final Process process;

    public static Jvm ofClass(Path scratch, Class<?> main, Object... arguments) throws IOException {
        return new Jvm(scratch, List.of("-cp", System.getProperty("java.class.path"), main.getName()), arguments);
    }

    public static Jvm ofJar(Path scratch, String jar, Object... arguments) throws IOException {
        return new Jvm(scratch, List.of("-jar", jar), arguments);
    }

    private Jvm(Path scratch, List<String> program, Object... arguments) throws IOException {
        workingDirectory = Files.createTempDirectory(scratch, "jvm");
        output = Files.createTempFile(scratch, "jvm", ".out");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(program);
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        process = new ProcessBuilder(command)
                .directory(workingDirectory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    public long pid() {
        return process.pid();
    }

    public Path workingDirectory() {
        return workingDirectory;
    }

    public String output() throws IOException {
        return new String(Files.readAllBytes(output), UTF_8);
    }

    public void awaitOutput(String text) throws IOException {
        await().atMost(Duration.ofMinutes(1)).until(() -> output().contains(text) || !process.isAlive());
        assertThat(output()).contains(text);
    }

    public int awaitExit() throws InterruptedException {
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).as("has ended").isTrue();
        return process.exitValue();
    }

    /** Sends SIGTERM, and returns the exit status. */
    public int terminate() throws InterruptedException {
        process.destroy();
        return awaitExit();
    }

    /** Sends SIGKILL, and waits until the process is gone. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
