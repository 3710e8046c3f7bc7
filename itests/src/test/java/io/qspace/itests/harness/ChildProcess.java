package io.qspace.itests.harness;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** A server or tool of any make, with its output in a file. It ends when this JVM does, at the latest. */
public final class ChildProcess implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final String name;
    private final Path output;
    private final Process process;
    private final Thread reaper = new Thread(this::destroy);

    ChildProcess(String name, ProcessBuilder command, Path output) throws IOException {
        this.name = name;
        this.output = output;
        this.process = command.directory(output.getParent().toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(output.toFile()))
                .start();
        Runtime.getRuntime().addShutdownHook(reaper);
        // Payara reads its input to the end before it starts.
        process.getOutputStream().close();
    }

    public long pid() {
        return process.pid();
    }

    /** Runs one of {@code jcmd}'s commands in this process, which must be a JVM. */
    public List<String> diagnose(String command) throws IOException, InterruptedException {
        Path answer = output.resolveSibling("jcmd.log");
        Files.deleteIfExists(answer);
        var jcmd = new ProcessBuilder(Build.jdkTool("jcmd"), String.valueOf(pid()), command);
        try (var tool = new ChildProcess("jcmd", jcmd, answer)) {
            tool.awaitSuccess();
        }
        return Files.readAllLines(answer);
    }

    void awaitReady(Callable<Boolean> ready) {
        await(name + " to be ready; see " + output)
                .atMost(PATIENCE)
                .failFast(name + " has ended; see " + output, () -> !process.isAlive())
                .until(ready);
    }

    void awaitSuccess() throws InterruptedException {
        if (awaitEnd() != 0) {
            throw new IllegalStateException(name + " failed; see " + output);
        }
    }

    /** Sends SIGTERM, and waits for an orderly end. */
    public void stop() throws InterruptedException {
        process.destroy();
        awaitEnd();
    }

    /** Sends SIGKILL, and waits until the process is gone. */
    public void kill() {
        destroy();
        Runtime.getRuntime().removeShutdownHook(reaper);
    }

    @Override
    public void close() {
        kill();
    }

    /** Waits for the process to end, and returns its exit status. */
    public int awaitEnd() throws InterruptedException {
        if (!process.waitFor(PATIENCE.toSeconds(), SECONDS)) {
            throw new IllegalStateException(name + " did not end; see " + output);
        }
        return process.exitValue();
    }

    private void destroy() {
        process.destroyForcibly().onExit().join();
    }
}
