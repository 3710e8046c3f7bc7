package io.qspace.internal.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** A second JVM that opens a space, and keeps it until its standard input ends. */
final class OtherProcess implements AutoCloseable {
    static final BranchId PREPARED = new BranchId(1, new byte[] {1}, new byte[] {1});

    enum Role {
        OWNER,
        TOOL,
        /** A tool that prepares a put of "prepared", then takes a message and puts "open" in a local transaction. */
        BUSY_TOOL
    }

    private final Process process;
    private final BufferedReader output;

    private OtherProcess(Role role, Path directory) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OtherProcess.class.getName(),
                        role.name(),
                        Fixtures.url(directory, "autoCreate=true").toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        output = process.inputReader(UTF_8);
    }

    static OtherProcess starting(Role role, Path directory) throws IOException {
        return new OtherProcess(role, directory);
    }

    static OtherProcess running(Role role, Path directory) throws IOException {
        OtherProcess other = starting(role, directory);
        other.awaitOpen();
        return other;
    }

    void awaitOpen() throws IOException {
        assertThat(firstWords()).isEqualTo("open");
    }

    /** Returns "open", or else the reason and the message of a refusal. */
    String firstWords() throws IOException {
        return output.readLine();
    }

    long pid() {
        return process.pid();
    }

    /** Sends SIGKILL. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    void finish() throws IOException {
        close();
        assertThat(process.exitValue()).isZero();
    }

    @Override
    public void close() throws IOException {
        process.getOutputStream().close();
        process.onExit().join();
    }

    public static void main(String[] arguments) throws IOException, XAException {
        Role role = Role.valueOf(arguments[0]);
        SpaceUrl url = SpaceUrl.parse(arguments[1]);
        try (Space space = role == Role.OWNER ? Space.open(url) : Attach.open(url);
                SpaceSession session = space.openSession()) {
            if (role == Role.BUSY_TOOL) {
                prepare(session);
                session.begin();
                session.openReader("Q", Match.any()).get(Scope.LOCAL, Duration.ZERO);
                session.put("Q", Envelope.text("open"), Scope.LOCAL);
            }
            System.out.println("open");
            System.in.readAllBytes();
        } catch (QSpaceException e) {
            System.out.println(e.reason() + " " + e.getMessage());
            System.exit(1);
        }
    }

    static void prepare(SpaceSession session) throws XAException {
        session.xaStart(PREPARED, XAResource.TMNOFLAGS, Duration.ofHours(1));
        session.put("Q", Envelope.text("prepared"), Scope.BRANCH);
        session.xaEnd(PREPARED, XAResource.TMSUCCESS);
        session.xaPrepare(PREPARED);
    }
}
