package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.mqsc;
import static io.qspace.internal.net.Fixtures.refused;
import static io.qspace.internal.net.Fixtures.url;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Reason;
import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.port.ListenerCommand;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DefinedListenersTest {
    @TempDir
    Path directory;

    private int port;

    @BeforeEach
    void findAFreePort() throws IOException {
        try (ServerSocket probe = occupy(0)) {
            port = probe.getLocalPort();
        }
    }

    @Test
    void aListenerRunsOnLoopbackFromStartToStopAndItsClientsGoOn() {
        try (Space owner = Space.open(url(directory))) {
            mqsc(owner, "DEFINE LISTENER(L) TRPTYPE(TCP) PORT(" + port + ")");
            assertRefused(Reason.UNAVAILABLE, this::connect);
            assertThat(mqsc(owner, "DISPLAY LSSTATUS(*)")).contains("AMQ8147");

            assertThat(mqsc(owner, "START LISTENER(L)\nSTART LISTENER(L)")).doesNotContain("Warning");
            try (SpaceSession client = connect()) {
                assertThat(mqsc(owner, "DISPLAY LSSTATUS(L)"))
                        .contains("STATUS(RUNNING)", "IPADDR(127.0.0.1)", "PORT(" + port + ")", "CONNS(1)");

                assertThat(Report.of(ScriptText.of("STOP LISTENER(L)"), client).exitCode())
                        .isZero();

                assertRefused(Reason.UNAVAILABLE, this::connect);
                assertThat(client.isUsable()).isTrue();
            }
            mqsc(owner, "START LISTENER(L)");
            connect().close();
            mqsc(owner, "DELETE LISTENER(L)");
            assertRefused(Reason.UNAVAILABLE, this::connect);
        }
    }

    @Test
    void oneThatTheSpaceControlsRunsWithItsOwnerAndNeverInATool() {
        try (Space tool = Attach.open(url(directory))) {
            assertThat(mqsc(
                            tool,
                            "DEFINE LISTENER(L) TRPTYPE(TCP) CONTROL(QMGR) PORT(" + port + ")\nSTART LISTENER(L)"))
                    .contains("not being served");
            assertRefused(Reason.UNAVAILABLE, this::connect);
        }
        try (Space owner = Space.open(url(directory));
                SpaceSession client = connect()) {
            assertThat(client.identity()).isEqualTo(owner.identity());
        }
        assertRefused(Reason.UNAVAILABLE, this::connect);
    }

    @Test
    void aPortInUseFailsTheCommandAndNotTheSpace() throws IOException {
        try (Space tool = Attach.open(url(directory))) {
            mqsc(tool, "DEFINE LISTENER(L) TRPTYPE(TCP) CONTROL(QMGR) PORT(" + port + ")");
        }
        try (ServerSocket rival = occupy(port);
                Space owner = Space.open(url(directory))) {
            assertThat(refused(owner, "START LISTENER(L)"))
                    .contains("Cannot listen on 127.0.0.1:" + rival.getLocalPort());
        }
    }

    @Test
    void whatCannotBeDoneSaysWhy() {
        try (Space owner = Space.open(url(directory))) {
            mqsc(owner, "DEFINE LISTENER(OLD) TRPTYPE(LU62)");

            assertThat(refused(owner, "START LISTENER(OLD)")).contains("only TCP");
            assertThat(refused(owner, "STOP LISTENER(NONE)")).contains("There is no listener NONE");
            assertThat(refused(owner, "START LISTENER PORT(1)")).contains("DEFINE LISTENER");
        }
    }

    /** Binds nothing. */
    @Test
    void onlyASpaceThatCanAuthenticateListensBeyondLoopback() {
        InetSocketAddress everywhere = new InetSocketAddress(port);
        try (Space owner = Space.open(url(directory))) {
            assertRefused(Reason.INVALID_ARGUMENT, () -> TcpListener.vet(everywhere, FileSpaceProvider.guestsOf(owner)))
                    .hasMessageContaining("add a user with a password");

            mqsc(owner, "DEFINE USER('ops') PASSWORD('correct horse') GROUPS('mqm')");

            assertThat(TcpListener.vet(everywhere, FileSpaceProvider.guestsOf(owner)))
                    .contains(owner.identity());
        }
    }

    @Test
    void aListingHasOnlyTheListenersThatItsUserMayDisplay() {
        try (Space owner = Space.open(url(directory))) {
            mqsc(owner, """
                    DEFINE LISTENER(PAY.TCP) TRPTYPE(TCP) PORT(%d)
                    START LISTENER(PAY.TCP)
                    ALTER CHANNEL(QSPACE.SVRCONN) CHLTYPE(SVRCONN) MCAUSER('app')
                    SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('app') AUTHADD(CONNECT)
                    SET AUTHREC PROFILE('*') OBJTYPE(LISTENER) PRINCIPAL('app') AUTHADD(DSP)
                    """.formatted(port));
            try (SpaceSession client = connect()) {
                var all = new ListenerCommand.InquireListeners("*");
                assertThat(client.administer(all).listeners()).isEmpty();

                mqsc(owner, "SET AUTHREC PROFILE('PAY.*') OBJTYPE(LISTENER) PRINCIPAL('app') AUTHADD(DSP)");

                assertThat(client.administer(all).listeners()).hasSize(1);
            }
        }
    }

    private SpaceSession connect() {
        try (Space space = Space.open(SpaceUrl.parse("qspace://127.0.0.1:" + port))) {
            return space.openSession();
        }
    }

    private static ServerSocket occupy(int port) throws IOException {
        return new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    }
}
