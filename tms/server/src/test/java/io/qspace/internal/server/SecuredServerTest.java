package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The walk-through of docs/security.md, with the server in a process of its own. */
class SecuredServerTest {
    private static final String TELLERS = "hunter2 & co";
    private static final String OPERATORS = "hunter2-ops";
    private static final String RULES = """
            DEFINE QLOCAL(PAY.IN)
            SET AUTHREC OBJTYPE(QMGR) GROUP('apps') AUTHADD(CONNECT)
            SET AUTHREC PROFILE('PAY.**') OBJTYPE(QUEUE) GROUP('apps') AUTHADD(PUT)
            DEFINE CHANNEL(ADMIN) CHLTYPE(SVRCONN)
            SET CHLAUTH(ADMIN) TYPE(BLOCKUSER) USERLIST('nobody')
            SET CHLAUTH(ADMIN) TYPE(ADDRESSMAP) ADDRESS('*') USERSRC(NOACCESS)
            SET CHLAUTH(ADMIN) TYPE(ADDRESSMAP) ADDRESS('127.0.0.1') USERSRC(CHANNEL)
            """;

    private final StringBuilder shown = new StringBuilder();

    @TempDir
    Path home;

    @Test
    void wrongPasswordsMissingRightsAndBlockedAddressesAreRefusedAndNoPasswordIsShown() throws Exception {
        Path bank = home.resolve("bank");
        Shell owner = new Shell(home);
        owner.run("create", bank).expect(0);
        owner.pipe(TELLERS, "user", bank, "add", "teller", "--groups", "apps").expect(0);
        owner.pipe(OPERATORS, "user", bank, "add", "ops", "--groups", "mqm").expect(0);
        owner.pipe(RULES, "mqsc", bank).expect(0);
        Shell teller = shellOf("teller", TELLERS);
        Shell ops = shellOf("ops", OPERATORS);

        try (Jvm server = Jvm.ofClass(home, Program.class, "serve", bank, "--port", 0)) {
            String url = urlOf(server);
            String admin = url + "?channel=ADMIN";
            teller.pipe("10 EUR", "put", url, "PAY.IN").expect(0);

            owner.pipe("SET AUTHREC PROFILE(SYSTEM.BASE.TOPIC) OBJTYPE(TOPIC) GROUP('apps') AUTHADD(PUB)", "mqsc", bank)
                    .expect(0);
            teller.pipe("1.08", "put", url, "topic://rates").expect(0);

            assertRefused(owner.run("get", url, "PAY.IN"), "give a user name and password");
            assertRefused(shellOf("teller", "hunter2?").run("get", url, "PAY.IN"), "does not know this user name");
            assertRefused(
                    owner.run("get", "qspace:file:" + bank + "?user=teller&password=hunter2", "PAY.IN"),
                    "does not know this user name");
            assertRefused(teller.run("get", url, "PAY.IN"), "User teller lacks GET on PAY.IN");
            assertRefused(teller.run("get", bank, "PAY.IN"), "User teller lacks GET on PAY.IN");
            assertRefused(
                    teller.pipe("CLEAR QLOCAL(PAY.IN)", "put", url, "SYSTEM.ADMIN.COMMAND.QUEUE"),
                    "User teller has no right on");
            assertRefused(teller.pipe("ALTER USER('teller') GROUPS('mqm')", "mqsc", url), "AMQ8135E");
            assertRefused(ops.run("get", url, "PAY.IN"), "BLOCKUSER");
            assertRefused(owner.run("user", admin, "list", "x", url + "?password=hunter2"), "password=***");
            assertThat(ops.run("get", admin, "PAY.IN").expect(0)).isEqualTo("10 EUR\n");

            ops.pipe("SET CHLAUTH('*') TYPE(BLOCKADDR) ADDRLIST('127.0.0.*')", "mqsc", admin)
                    .expect(0);
            assertRefused(teller.pipe("20 EUR", "put", url, "PAY.IN"), "BLOCKADDR");
            assertThat(owner.run("browse", bank, "PAY.IN").output()).isEmpty();

            shown.append(owner.run("audit", bank).expect(0));
            assertThat(server.output()).contains("refuses a client from 127.0.0.1 on channel QSPACE.SVRCONN");
            assertThat(shown + server.output()).doesNotContain("hunter2", "PBKDF2");
        }
        assertThat(bytesIn(bank)).contains("PBKDF2").doesNotContain("hunter2");
    }

    private Shell shellOf(String user, String password) {
        Shell shell = new Shell(home);
        shell.export("QSPACE_USER", user);
        shell.export("QSPACE_PASSWORD", password);
        return shell;
    }

    private void assertRefused(Shell.Result result, String cause) {
        shown.append(result.output()).append(result.errors());
        assertThat(result.output() + result.errors()).contains(cause);
        assertThat(result.exitCode()).isNotZero();
    }

    private static String urlOf(Jvm server) throws IOException {
        server.awaitOutput(" at qspace://");
        return Pattern.compile("qspace://\\S+")
                .matcher(server.output())
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    /** Returns the printable runs of a directory's files. */
    private static String bytesIn(Path directory) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                text.append(Files.readString(file, ISO_8859_1).replaceAll("\\P{Print}+", " "));
            }
        }
        return text.toString();
    }
}
