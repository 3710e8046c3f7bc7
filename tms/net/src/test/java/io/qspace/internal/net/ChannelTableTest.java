package io.qspace.internal.net;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Reason;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChannelTableTest extends ServedFixture {
    private Path file;
    private String addresses;
    private String space;

    @BeforeEach
    void defineAChannelForClients(@TempDir Path directory) {
        file = directory.resolve("clients.mqsc");
        served.proxy.refuse();
        addresses = served.proxy.endpoint().toConnectionName() + ","
                + served.listener.endpoint().toConnectionName();
        space = served.owner.identity().name();
        Report.of(ScriptText.of("DEFINE CHANNEL(APP) CHLTYPE(SVRCONN)"), served.direct);
    }

    @Test
    void aDefinitionSuppliesTheAddressesAndTheChannel() throws IOException {
        Files.writeString(file, """
                DEFINE CHANNEL(ABSENT) CHLTYPE(CLNTCONN) CONNAME('%1$s') QMNAME(OTHER)
                DEFINE CHANNEL(APP) CHLTYPE(CLNTCONN) CONNAME('%1$s') QMNAME('%2$s')
                """.formatted(addresses, space));

        assertThat(reach("name=" + space)).isEqualTo(served.owner.identity());
        assertThat(reach("channel=APP")).isEqualTo(served.owner.identity());
        assertRefused(Reason.UNKNOWN_OBJECT, () -> reach("channel=ABSENT")).hasMessageContaining("ABSENT");
        assertRefused(Reason.INVALID_URL, () -> reach("name=NOBODY")).hasMessageContaining("no CLNTCONN channel");
    }

    @Test
    void channelsWithNoWeightComeFirstByName() throws IOException {
        Files.writeString(file, """
                DEFINE CHANNEL(A) CHLTYPE(CLNTCONN) CONNAME('localhost(1)') CLNTWGHT(99)
                DEFINE CHANNEL(C) CHLTYPE(CLNTCONN) CONNAME('localhost(2)')
                DEFINE CHANNEL(B) CHLTYPE(CLNTCONN) LIKE(C)
                """);

        assertThat(ChannelTable.waysOf(url(""))).map(TcpSpace.Way::channel).containsExactly("B", "C", "A");
    }

    @Test
    void aDefinitionThatAsksForTlsIsNeverUsedWithout() throws IOException {
        Files.writeString(
                file,
                "DEFINE CHANNEL(APP) CHLTYPE(CLNTCONN) SSLCIPH(ANY) CONNAME('%s')"
                        .formatted(served.listener.endpoint().toConnectionName()));

        assertThatThrownBy(() -> reach("")).hasMessageContaining("TLS");
    }

    @Test
    void aFileThatIsMissingOrWrongSaysSo() throws IOException {
        assertRefused(Reason.INVALID_URL, () -> reach("")).hasMessageContaining("cannot be read");

        Files.writeString(file, "\nDEFINE CHANNEL(APP) CHLTYPE(CLNTCONN) CONAME(x)");

        assertRefused(Reason.INVALID_URL, () -> reach("")).hasMessageContainingAll("Line 2", "CONAME");
    }

    private SpaceUrl url(String option) {
        return SpaceUrl.parse("qspace:channels:" + file + "?" + option);
    }

    private SpaceIdentity reach(String option) {
        try (Space remote = Space.open(url(option))) {
            return remote.identity();
        }
    }
}
