package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.LoopbackServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tools that usually work on directories are given a server's URL. */
class RemoteToolsTest {
    @RegisterExtension
    final LoopbackServer server = new LoopbackServer();

    private Shell shell;
    private Path directory;
    private String url;

    @BeforeEach
    void serve(@TempDir Path temp) {
        shell = new Shell(temp);
        directory = temp.resolve("BANK");
        url = server.serve(directory);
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
    void aChannelTableServesAsTheUrl(@TempDir Path temp) throws IOException {
        Path table = Files.writeString(
                temp.resolve("clients.mqsc"),
                "DEFINE CHANNEL(QSPACE.SVRCONN) CHLTYPE(CLNTCONN) CONNAME('127.0.0.1(%d)')"
                        .formatted(server.proxy().endpoint().port()));
        String byTable = "qspace:channels:" + table;

        shell.pipe("qopen BANK\nqcr Q fifo none 0 0 100% 0% ''", "qmadmin", byTable)
                .expect(0);
        shell.pipe("a\n", "put", url, "Q").expect(0);

        assertThat(shell.run("verify", byTable).expect(0)).contains("No damage in " + byTable, "1 message");
    }

    @Test
    void onlyAnAdministratorVerifiesOrCreates() {
        shell.pipe("s3cret\n", "user", directory, "add", "ops", "--groups", "mqm")
                .expect(0);
        shell.pipe("s3cret\n", "user", directory, "add", "app").expect(0);
        shell.pipe(
                        "SET CHLAUTH(QSPACE.SVRCONN) TYPE(BLOCKUSER) USERLIST('nobody')\n"
                                + "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('app') AUTHADD(CONNECT)",
                        "mqsc",
                        directory)
                .expect(0);
        String asApp = "?user=app&password=s3cret";

        for (String space : List.of(url, "qspace:file:" + directory)) {
            assertThat(shell.run("verify", space + "?user=ops&password=s3cret").expect(0))
                    .contains("No damage")
                    .doesNotContain("s3cret");
            Shell.Result refused = shell.run("verify", space + asApp);
            refused.expect(1);
            assertThat(refused.errors()).contains("app", "administrator").doesNotContain("s3cret");
        }
        shell.pipe("qopen BANK\nqcr Q fifo none 0 0 100% 0% ''", "qmadmin", url + asApp)
                .expect(1);
        shell.pipe("qopen BANK\nqcr Q fifo none 0 0 100% 0% ''", "qmadmin", url + "?user=ops&password=s3cret")
                .expect(0);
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
