package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands do to real spaces, stopped and running. */
class QmadminTest {
    @TempDir
    Path device;

    private Shell shell;
    private Path bank;

    @BeforeEach
    void createSpace() {
        shell = new Shell(device);
        bank = device.resolve("BANK");
        shell.pipe("""
                qspc BANK 62839 100 6 4 9 3 ERRORS y 16
                qopen BANK
                qcr Q priority none 1 0 100% 0% ''
                qcr ERRORS fifo none 0 0 100% 0% ''
                """, "qmadmin", device).expect(0);
    }

    private Shell.Result run(String... commands) {
        return shell.pipe("qopen BANK\n" + String.join("\n", commands), "qmadmin", device);
    }

    private String succeed(String... commands) {
        return run(commands).expect(0);
    }

    private String fail(String... commands) {
        Shell.Result result = run(commands);
        result.expect(1);
        return result.errors();
    }

    @Test
    void oneRetryMeansTwoDeliveriesAndThenTheErrorQueue() {
        try (Owner owner = new Owner(bank);
                QueueReader reader = owner.session.openReader("Q", Match.any())) {
            owner.put("Q", "poison");
            for (int delivery = 0; delivery < 2; delivery++) {
                assertThat(owner.texts("ERRORS")).isEmpty();
                owner.session.begin();
                assertThat(reader.get(Scope.LOCAL, Duration.ZERO)).isPresent();
                owner.session.rollback();
            }
            assertThat(owner.texts("ERRORS")).containsExactly("poison");

            assertThat(succeed("qset ERRORS", "qchangequeue -y Q")).contains("Moved 1 message of queue ERRORS");

            assertThat(owner.texts("Q")).containsExactly("poison");
        }
    }

    @Test
    void declaredSizesAreShownAndSetNoLimit() {
        shell.pipe("m\n".repeat(5001), "put", bank, "Q").expect(0);
        succeed("qspacechange -A 7 BANK", "70000", "", "", "", "none", "", "32", "qaddext BANK 50");

        assertThat(succeed("qspacelist", "livtoc", "ipcs BANK", "qinfo", "qsize 100 6 4 9 1000")
                        .replaceAll(" +", " "))
                .contains(
                        "IPC key: 70000",
                        "Pages: 148",
                        "Concurrent transactions: 4",
                        "Error queue: none",
                        "Blocking factor: 32",
                        "Actions: 7",
                        bank + ", 148 pages",
                        "BANK is stopped",
                        "5001 messages in 2 queues",
                        "64000 bytes");
    }

    @Test
    void anEmptyAnswerToQchangeKeepsASetting() {
        succeed(
                "qchange -d nonpersist -e +60 -n 50%,10,page Q top 4 5 10m 2 alert",
                "qchange Q", "", "7", "", "20m", "", "");

        assertThat(succeed("verbose", "qinfo Q").replaceAll(" +", " "))
                .contains(
                        "order: priority",
                        "enqueuing: top",
                        "Retries: 7",
                        "seconds: 5",
                        "delivery: nonpersist",
                        "expiration: +60",
                        "high limit: 20m",
                        "low limit: 2m",
                        "command: alert",
                        "Non-persistent low limit: 10%");
        assertThat(succeed("qchange -e none Q none 0 0 5B 0 ''", "v", "qinfo Q").replaceAll(" +", " "))
                .contains("expiration: none", "Threshold command: none", "low limit: 0B");
    }

    @Test
    void eachFilterSelectsItsMessages() {
        Instant noon = LocalDateTime.of(2036, 2, 29, 12, 0)
                .atZone(ZoneId.systemDefault())
                .toInstant();
        try (Owner owner = new Owner(bank)) {
            MessageId urgent = owner.put("Q", Envelope.text("a").priority(90).correlationId("it's 1"));
            MessageId later = owner.put(
                    "Q",
                    Envelope.text("b")
                            .availableAt(noon.plusMillis(500))
                            .correlationId(Arrays.copyOf(new byte[] {1, 'x'}, 32)));
            MessageId fleeting = owner.put(
                    "Q", Envelope.text("c").nonPersistent().expiresAt(noon).priority(10));

            assertThat(listed("none")).containsExactlyInAnyOrder(urgent, later, fleeting);
            assertThat(listed("-p 90")).containsExactly(urgent);
            assertThat(listed("-p 1-50 -d persist")).containsExactly(later);
            assertThat(listed("-d nonpersist")).containsExactly(fleeting);
            assertThat(listed("-t 36022912")).containsExactly(later);
            assertThat(listed("-t 70-36")).containsExactly(urgent, fleeting);
            assertThat(listed("-e 3602-3603")).containsExactly(fleeting);
            assertThat(listed("-m " + later)).containsExactly(later);
            assertThat(listed("-m " + HexFormat.of().withPrefix("\\").formatHex(urgent.toBytes())))
                    .containsExactly(urgent);
            assertThat(listed("-i \\01x")).containsExactly(later);
            assertThat(listed("-i it\\27s\\201 -m " + urgent)).containsExactly(urgent);
            assertThat(listed("-i it\\27s\\201 -m " + later)).isEmpty();
            assertThat(succeed("qset Q", "qscan -p 90", "qscan", "verbose", "ql"))
                    .contains("filter is -p 90", "it\\27s\\201");
        }
    }

    @Test
    void qlistShowsBothQualitiesOfService() {
        try (Owner owner = new Owner(bank)) {
            owner.put("Q", Envelope.text("a").nonPersistent());
            for (Persistence reply :
                    List.of(Persistence.PERSISTENT, Persistence.NON_PERSISTENT, Persistence.QUEUE_DEFAULT)) {
                owner.put("Q", Envelope.text("a").replyPersistence(reply));
            }

            assertThat(succeed("qset Q", "qlist").replaceAll(" +", " "))
                    .contains(
                            "Delivery Reply",
                            "1 nonpersist none",
                            "1 persist persist",
                            "1 persist nonpersist",
                            "1 persist default");
        }
    }

    private List<MessageId> listed(String filter) {
        return succeed("qset Q", "qscan " + filter, "qlist")
                .lines()
                .filter(line -> line.startsWith("ID:"))
                .map(line -> MessageId.parse(line.substring(0, line.indexOf(' '))))
                .toList();
    }

    @Test
    void aListingGoesOnPastOnePage() {
        shell.pipe("m\n".repeat(MessageCommand.PAGE + 1), "put", bank, "Q").expect(0);

        assertThat(Set.copyOf(listed("none"))).hasSize(MessageCommand.PAGE + 1);
    }

    @Test
    void changesReachOnlyTheChosenMessages() {
        try (Owner owner = new Owner(bank)) {
            Stream.of(10, 20, 30, 40)
                    .forEach(priority ->
                            owner.put("Q", Envelope.text("p" + priority).priority(priority)));

            succeed(
                    "qset Q",
                    "qscan -p 10",
                    "qchangeprio 99",
                    "qscan -p 20",
                    "qct +3600",
                    "y",
                    "qscan -p 30",
                    "qce -y 3701",
                    "qscan -p 40",
                    "qdltm",
                    "y");

            assertThat(owner.texts("Q")).containsExactly("p10", "p30");
            assertThat(owner.browse("Q").get(1).envelope().expiresAt())
                    .contains(LocalDateTime.of(2037, 1, 1, 0, 0)
                            .atZone(ZoneId.systemDefault())
                            .toInstant());

            succeed("qset Q", "qchangetime -y +0", "qchangeexptime -y none");

            assertThat(owner.texts("Q")).containsExactly("p10", "p30", "p20");
            assertThat(owner.browse("Q").get(1).envelope().expiresAt()).isEmpty();
        }
    }

    @Test
    void nothingIsDeletedWithoutConsentOrAfterAFailedChoice() {
        shell.pipe("keep", "put", bank, "Q").expect(0);

        assertThat(succeed("qset Q", "qdeletemsg", "n", "qdeletemsg", "", "")).contains("Not confirmed");
        assertThat(fail("qset Q", "qchangequeue ERRORS")).contains("no answer for confirmation");
        assertThat(fail("qset Q", "qscan -p 500", "qdeletemsg -y")).contains("The qscan on line 3 failed");
        assertThat(fail("qset Q", "qset TYPO", "qdeletemsg -y")).contains("The qset on line 3 failed");
        assertThat(fail("qopen BONK", "qdestroy -fy Q")).contains("it has BANK", "No queue space is open");
        assertThat(fail("qdestroy -y Q")).contains("use -p");
        assertThat(fail("qspacedestroy -y BANK")).contains("holds 1 message", "use -f");

        assertThat(shell.run("browse", bank, "Q").expect(0)).isEqualTo("keep\n");
    }

    @Test
    void aMisspeltChoiceCountsAsAFailedOne() {
        shell.pipe("keep", "put", bank, "Q").expect(0);

        assertThat(fail("qset Q", "qsacn -p 5", "qdeletemsg -y"))
                .contains("did you mean qscan?", "The qscan on line 3 failed");
        assertThat(fail("scan -p 5", "qset Q", "qdeletemsg -y")).contains("The qscan on line 2 failed");
        assertThat(fail("qset Q", "QSETERRORS", "qdeletemsg -y")).contains("The qset on line 3 failed");
        assertThat(fail("qopn TEST", "qdestroy -fy Q")).contains("No queue space is open");
        assertThat(shell.run("browse", bank, "Q").expect(0)).isEqualTo("keep\n");

        assertThat(run("qset Q", "qlsit", "qdeletemsg -y").expect(1)).contains("Deleted 1 message");
    }

    @Test
    void destroyingAQueueWithReadersTakesForce() {
        try (Owner owner = new Owner(bank);
                QueueReader reader = owner.session.openReader("Q", Match.any())) {
            owner.put("Q", "a");
            owner.put("ERRORS", "b");

            fail("qdestroy -p -y Q");
            succeed("qdestroy -f -y Q", "qds -p", "ERRORS", "y");

            assertThat(owner.definitions()).containsOnlyKeys("");
        }
    }

    @Test
    void onlyAStoppedSpaceCanBeDestroyed() throws XAException {
        try (Owner owner = new Owner(bank)) {
            assertThat(fail("qspacedestroy -y BANK")).contains("is running");
            fail("qspacedestroy -f -y BANK");
            assertThat(succeed("ipcs BANK")).contains("BANK is running");
            owner.prepare(new BranchId(1, new byte[] {1}, new byte[] {1}), "Q", "in doubt");
        }
        assertThat(fail("qspacedestroy -y BANK")).contains("1 transaction");

        succeed("qspacedestroy -f -y BANK", "qspc EMPTY 40000 8 1 1 1 1 '' n 16", "qopen EMPTY", "qspds EMPTY", "y");

        assertThat(device).isEmptyDirectory();
    }

    @Test
    void preparedTransactionsAreSettledByIndex() throws XAException {
        try (Owner owner = new Owner(bank)) {
            owner.prepare(new BranchId(1, new byte[] {1}, new byte[] {1}), "Q", "first");
            owner.prepare(new BranchId(1, new byte[] {2}, new byte[] {1}), "Q", "second");
        }
        boolean inOrder = succeed("qpt").contains("Index 0: 1:01:01  PREPARED");

        succeed("qprinttrans", "qcommit -y 0", "qaborttrans", "1", "y");

        fail("qpt", "qabort -y 0");
        assertThat(shell.run("browse", bank, "Q").expect(0).strip()).isEqualTo(inOrder ? "first" : "second");
    }

    @Test
    void theDeviceListIsKeptAndNoPathInItIsTouched() throws IOException {
        Path other = device.resolve("other disk");
        assertThat(fail("crdl " + device + " 8 400")).contains("give it offset 0");
        assertThat(run("crdl \"" + other + "\" 0 400").errors()).contains("warning", "will be in " + device);
        Files.delete(device.resolve(".device-list"));
        succeed("crdl " + device + " 0 400", "crdl", other.toString(), "100", "50", "crdl raw 0 8", "chdl 2 renamed");

        assertThat(fail("crdl " + device + " 399 10", "dsdl -y 0", "lidl 7"))
                .contains("has these pages already", "Entry 0 goes last", "no entry 7");
        assertThat(succeed("lidl").lines())
                .containsExactly(
                        "0: " + device + ", offset 0, size 400",
                        "1: " + other + ", offset 100, size 50",
                        "2: renamed, offset 0, size 8",
                        "3 entries");

        succeed("dsdl -y 1", "dsdl 2", "y", "qspds -y BANK", "dsdl -y 0");
        assertThat(device).isEmptyDirectory();
    }

    @Test
    void aShellThatWaitsForInputLetsTheServerStartAndThenWorksThroughIt() throws Exception {
        Process process = shell.apart("qmadmin", device).start();
        try (var input = new PrintWriter(process.getOutputStream(), true, UTF_8);
                var output = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8))) {
            input.println("qopen BANK\nqinfo Q");
            assertThat(output.readLine()).startsWith("Queue Q: 0 messages");

            try (Owner owner = new Owner(bank)) {
                owner.put("Q", Envelope.text("abc").nonPersistent());
                input.println();

                assertThat(output.readLine()).startsWith("Queue Q: 1 message (0 persistent, 0 bytes; 1 non-persistent");
            }
        } finally {
            process.destroyForcibly().waitFor();
        }
    }
}
