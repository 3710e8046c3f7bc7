package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.LoopbackServer;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The device is a server's URL. */
class RemoteQmadminTest {
    @RegisterExtension
    final LoopbackServer server = new LoopbackServer();

    private Shell shell;
    private String url;

    @BeforeEach
    void serve(@TempDir Path temp) {
        shell = new Shell(temp);
        url = server.serve(temp.resolve("BANK"));
    }

    @Test
    void queuesAndMessagesAreAdministered() {
        shell.pipe("qopen BANK\nqcr Q fifo none 0 0 100% 0% ''", "qmadmin", url).expect(0);
        shell.pipe("a\nb\n", "put", url, "Q").expect(0);

        String output = shell.pipe("livtoc\nqspl\nipcs BANK\nqopen BANK\nqset Q\nqdltm -y", "qmadmin", url)
                .expect(0);

        assertThat(output).contains("BANK: " + url, "BANK is running", "2 messages");
        assertThat(shell.run("browse", url, "Q").expect(0)).isEmpty();
    }

    @Test
    void anotherNameThanTheServersIsRefusedWithoutShowingAPassword() {
        Shell.Result result = shell.pipe("qopen OTHER", "qmadmin", url + "?user=app&password=s3cret");

        result.expect(1);
        assertThat(result.errors())
                .contains("has no queue space OTHER; it has BANK")
                .doesNotContain("s3cret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"qspc NEW 1 100 6 4 9 3 ERRORS y 16", "qspds -f -y BANK", "crdl /queues 0 100", "lidl"})
    void aCommandOnFilesIsRefused(String command) {
        Shell.Result result = shell.pipe(command, "qmadmin", url);

        result.expect(1);
        assertThat(result.errors()).contains("run it on the machine of " + url);
    }
}
