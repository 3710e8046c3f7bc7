package io.qspace.itests.harness;

import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A space that {@code qspace serve} serves on a loopback port, the same one after each restart. */
public final class SpaceServer implements AutoCloseable {
    private final Path directory;
    private final int port = Loopback.freePorts(1).get(0);
    private ChildProcess process;

    public SpaceServer(Path run) throws IOException {
        directory = run.resolve("space");
        try (Space created = Space.open(SpaceUrl.parse("qspace:file:" + directory))) {
            created.openSession().close();
        }
    }

    public Path directory() {
        return directory;
    }

    public int port() {
        return port;
    }

    public void start() throws IOException {
        ServerLog boot = log("serve.log").fromNow();
        process = new ChildProcess("qspace serve", qspace("serve", "--port", "" + port), boot.file());
        process.awaitReady(() -> boot.text().contains("Serving space"));
    }

    public void apply(String mqsc) throws IOException, InterruptedException {
        Path script = Files.writeString(directory.resolveSibling("script.mqsc"), mqsc);
        ProcessBuilder command = qspace("mqsc").redirectInput(script.toFile());
        try (var tool = new ChildProcess("qspace mqsc", command, log("mqsc.log").file())) {
            tool.awaitSuccess();
        }
    }

    /** Returns all that the server and the scripts have printed. */
    public String output() throws IOException {
        return log("serve.log").text() + log("mqsc.log").text();
    }

    /** Asks the running space through its directory, as a tool would. */
    public List<String> inDoubt() {
        try (Space space = Attach.open(SpaceUrl.parse("qspace:file:" + directory + "?mustExist=true"));
                var session = space.openSession()) {
            return session.administer(new Command.ListInDoubt()).branches().stream()
                    .map(status -> status.branch().toString())
                    .toList();
        }
    }

    public void stop() throws InterruptedException {
        process.stop();
    }

    public void kill() {
        if (process != null) {
            process.kill();
        }
    }

    @Override
    public void close() {
        kill();
    }

    private ServerLog log(String name) {
        return new ServerLog(directory.resolveSibling(name), 0);
    }

    private ProcessBuilder qspace(String verb, String... options) {
        List<String> command = new ArrayList<>(
                List.of(Build.jdkTool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx256m"));
        command.addAll(List.of("-jar", Build.PROGRAM.toString(), verb, directory.toString()));
        command.addAll(List.of(options));
        return new ProcessBuilder(command);
    }
}
