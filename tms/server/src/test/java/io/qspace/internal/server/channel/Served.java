package io.qspace.internal.server.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.FaultyProxy;
import io.qspace.testing.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A space, and the {@code qspace serve} process that has it while there is one. Thread-safe. */
final class Served implements AutoCloseable {
    private static final Pattern SERVING = Pattern.compile("at qspace://127\\.0\\.0\\.1:(\\d+)\\R");
    private static final int ENDED_BY_SIGKILL = 137;

    private final Path directory;
    private final StringBuilder earlierOutput = new StringBuilder();
    private final List<FaultyProxy> proxies = new ArrayList<>();
    private Jvm process;
    private int port;
    private int kills;

    Served(Path parent, String name) {
        directory = parent.resolve(name);
    }

    /** Works on the space as a tool does, which starts no channel if it is stopped. */
    <T> T use(Function<SpaceSession, T> work) {
        try (Space space = Attach.open(SpaceUrl.parse("qspace:file:" + directory));
                SpaceSession session = space.openSession()) {
            return work.apply(session);
        }
    }

    void mqsc(String script) {
        Report report = use(session -> Report.of(ScriptText.of(script), session));
        assertThat(report.exitCode()).as(report.text()).isZero();
    }

    /** Starts the server if it is down, and tells whether it is serving. */
    synchronized boolean keepUp() throws IOException {
        if (process == null) {
            process =
                    Jvm.ofJar(directory.getParent(), System.getProperty("qspace.jar"), "serve", directory, "--port", 0);
        }
        if (port == 0) {
            Matcher serving = SERVING.matcher(process.output());
            listenOn(serving.find() ? Integer.parseInt(serving.group(1)) : 0);
        }
        return port != 0;
    }

    /** Returns a new proxy that leads to each run's own port, and nowhere between runs. */
    synchronized FaultyProxy newProxy() {
        FaultyProxy proxy = FaultyProxy.to(port);
        proxies.add(proxy);
        return proxy;
    }

    /** Tells whether there was a server to kill. */
    synchronized boolean kill() {
        if (process == null) {
            return false;
        }
        listenOn(0);
        try {
            process.close();
            assertThat(process.awaitExit()).as(process.output()).isEqualTo(ENDED_BY_SIGKILL);
            earlierOutput.append(process.output());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
        process = null;
        kills++;
        return true;
    }

    synchronized int kills() {
        return kills;
    }

    synchronized String output() throws IOException {
        return earlierOutput + (process == null ? "" : process.output());
    }

    @Override
    public synchronized void close() {
        listenOn(0);
        if (process != null) {
            process.close();
        }
        proxies.forEach(FaultyProxy::close);
    }

    private void listenOn(int next) {
        port = next;
        proxies.forEach(proxy -> proxy.redirect(next));
    }
}
