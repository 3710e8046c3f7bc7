package io.qspace.coordinator;

import static io.qspace.coordinator.Site.PATIENCE;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.Salvage;
import io.qspace.internal.store.SpaceCopy;
import io.qspace.testing.Jvm;
import io.qspace.testing.Ledger;
import io.qspace.testing.Spaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sql.XADataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two spaces and PostgreSQL, with the coordinator's process killed by SIGKILL. */
class CrashIT {
    private static Ledger ledger;

    private final AtomicInteger passes = new AtomicInteger();
    private final AtomicBoolean ledgerDown = new AtomicBoolean();
    private Site site;

    @BeforeAll
    static void startDatabase() throws IOException {
        ledger = new Ledger();
    }

    @AfterAll
    static void stopDatabase() throws IOException {
        ledger.close();
    }

    @BeforeEach
    void startAfresh(@TempDir Path root) {
        site = new Site(root);
        ledger.clear();
    }

    @ParameterizedTest(name = "{1} in the ledger, in the order {0}")
    @CsvSource({
        "ledger east west, before prepare, 0 0 0, false",
        "east ledger west, after prepare,  1 1 0, false",
        "east west ledger, after prepare,  1 1 1, false",
        "ledger east west, before commit,  1 1 1, true",
        "ledger east west, after commit,   1 0 1, true",
        "east west ledger, before commit,  0 1 0, true",
        "east west ledger, after commit,   0 0 0, true"
    })
    void recoveryFinishesOrUndoesTheWholeTransaction(String order, String moment, String doubts, boolean commits)
            throws Exception {
        kill(order, moment);
        assertThat(inDoubt()).as("in doubt in east, the ledger and west").isEqualTo(doubts);

        try (var warnings = new Warnings();
                var unused = site.with(watchedLedger()).start()) {
            assertSettled(commits);
            awaitPasses();
            assertThat(warnings.seen()).isEmpty();
        }
    }

    @Test
    void aCommittedBranchWaitsForAResourceThatIsLeftOutOrDown() throws Exception {
        kill("ledger east west", "before commit");

        try (var warnings = new Warnings();
                var unused = site.empty().space("east", site.east()).start()) {
            assertThat(inDoubt()).isEqualTo("0 1 1");
            assertThat(warnings.seen()).anyMatch(text -> text.contains("register it again"));
        }
        ledgerDown.set(true);
        try (var unused = site.with(watchedLedger()).start()) {
            assertQuiet();
            assertThat(inDoubt()).isEqualTo("0 1 0");

            ledgerDown.set(false);
            awaitPasses();
            assertSettled(true);
            assertQuiet();
        }
    }

    @Test
    void aResourceThatIsRegisteredAgainUnderAnotherNameStillCommits() throws Exception {
        kill("ledger east west", "before commit");

        site.spaces().dataSource("renamed", watchedLedger()).start().close();

        assertSettled(true);
    }

    @Test
    void anEmptySpaceInPlaceOfTheRealOneDoesNotAnswerForIt() throws Exception {
        kill("ledger east west", "before commit");
        Path west = site.root().resolve("west");
        Path unmounted = Files.move(west, site.root().resolve("unmounted"));

        site.with(watchedLedger()).start().close();
        Files.move(west, site.root().resolve("stand-in"));
        Files.move(unmounted, west);
        assertThat(inDoubt()).isEqualTo("0 0 1");

        site.with(watchedLedger()).start().close();
        assertSettled(true);
    }

    @Test
    void anotherNodesBranchesAreLeftAlone() throws Exception {
        kill("east west ledger", "after prepare");

        try (var unused = new Site(site.root().resolve("other"))
                .empty()
                .space("east", site.east())
                .space("west", site.west())
                .dataSource("ledger", watchedLedger())
                .start()) {
            assertQuiet();
            assertThat(inDoubt()).isEqualTo("1 1 1");
        }
    }

    @ParameterizedTest
    @CsvSource({"ledger east west, after commit, 0 0 0", "east west ledger, after prepare, 1 1 1"})
    void aSalvagedLogCarriesOutItsDecisionsAndLeavesTheRestToAnOperator(String order, String moment, String doubts)
            throws Exception {
        kill(order, moment);
        Path damaged = Files.move(site.log(), site.root().resolve("damaged"));
        Salvage.salvage(new LocalDisk(damaged), Environment.on(SpaceCopy.targetAt(site.log())), "operator");

        site.with(watchedLedger()).start().close();

        assertThat(inDoubt()).isEqualTo(doubts);
        assertThat(Spaces.texts(site.west(), "OUT")).isEqualTo(ledger.rows());
    }

    @Test
    void anOperatorsContraryDecisionIsReportedOnceAndUndoesNoOtherBranch() throws Exception {
        kill("ledger west east", "before commit");
        BranchId forced = Spaces.inDoubt(site.west()).get(0);
        Spaces.administer(site.west(), new Command.ForceOutcome(forced, false));

        try (var warnings = new Warnings();
                var unused = site.with(watchedLedger()).start()) {
            awaitPasses();
            assertThat(warnings.seen()).singleElement().asString().contains(forced.toString(), "reconcile");
            assertThat(inDoubt()).isEqualTo("0 0 0");
            assertThat(ledger.rows()).containsExactly("order");
            assertThat(Spaces.depth(site.east(), "IN")).isZero();
        }
    }

    @Test
    void aForwarderKilledAtRandomUnderLoadServesEachRequestOnce() throws Exception {
        long seed = new Random().nextLong();
        System.out.println("Seed " + seed);
        Random random = new Random(seed);
        List<String> requests = new ArrayList<>();
        int killsWithDoubt = 0;
        for (int kills = 0; killsWithDoubt < 3; kills++) {
            assertThat(kills).as("kills needed to catch branches in doubt").isLessThan(20);
            request(requests, 100 - (requests.size() - ledger.rows().size()));
            int target = ledger.rows().size() + random.nextInt(1, 40);
            try (var unused = victim("forward")) {
                await().pollInterval(Duration.ofMillis(10))
                        .atMost(PATIENCE)
                        .until(() -> ledger.rows().size() >= target);
            }
            String doubts = inDoubt();
            System.out.println("In doubt after a kill: " + doubts);
            killsWithDoubt += doubts.equals("0 0 0") ? 0 : 1;
        }

        try (Coordinator coordinator = site.with(watchedLedger()).start()) {
            Victim.forward(coordinator);
            await().atMost(PATIENCE).until(() -> Spaces.depth(site.east(), "IN") == 0);
        }

        assertThat(inDoubt()).isEqualTo("0 0 0");
        assertThat(ledger.rows()).containsExactlyInAnyOrderElementsOf(requests);
        assertThat(Spaces.texts(site.west(), "OUT")).containsExactlyInAnyOrderElementsOf(requests);
        assertThat(Spaces.texts(site.east(), "REPLIES")).containsExactlyInAnyOrderElementsOf(requests);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aRunningCoordinatorHasItsLogToItselfAndNoPortAndWritesNothingElsewhere() throws Exception {
        try (Jvm victim = victim("idle");
                Connection unused =
                        Ledger.xaDataSource(ledger.url()).getXAConnection().getConnection()) {
            victim.awaitOutput(Victim.READY);

            assertThat(internetSockets(ProcessHandle.current().pid())).isNotEmpty();
            assertThat(internetSockets(victim.pid())).isEmpty();
            assertThat(victim.workingDirectory()).isEmptyDirectory();
            assertRefused(Reason.SPACE_IN_USE, () -> site.empty().start())
                    .hasMessageContainingAll("transaction log", "process " + victim.pid());
        }
    }

    private void request(List<String> requests, int count) {
        List<String> more = IntStream.range(requests.size(), requests.size() + count)
                .mapToObj(number -> "order " + number)
                .toList();
        requests.addAll(more);
        Spaces.put(
                site.east(),
                "IN",
                more.stream()
                        .map(text -> Envelope.text(text).replyTo("REPLIES"))
                        .toList());
    }

    private void kill(String order, String moment) throws IOException {
        Spaces.put(site.east(), "IN", List.of(Envelope.text("order")));
        try (Jvm victim = victim("move", order, moment)) {
            victim.awaitOutput(Victim.READY);
        }
    }

    private Jvm victim(String... task) throws IOException {
        Object[] arguments = Stream.concat(Stream.of(site.root(), ledger.url()), Stream.of(task))
                .toArray();
        return Jvm.ofClass(site.root(), Victim.class, arguments);
    }

    private XADataSource watchedLedger() {
        return Hooks.around(Ledger.xaDataSource(ledger.url()), moment -> {
            if (moment.equals("before getXAConnection")) {
                passes.incrementAndGet();
                if (ledgerDown.get()) {
                    throw new SQLException("The database is down");
                }
            }
        });
    }

    private String inDoubt() {
        return Spaces.inDoubt(site.east()).size() + " " + ledger.inDoubt().size() + " "
                + Spaces.inDoubt(site.west()).size();
    }

    private void assertSettled(boolean committed) {
        List<String> order = List.of("order");
        assertThat(inDoubt()).isEqualTo("0 0 0");
        assertThat(Spaces.texts(site.east(), "IN")).isEqualTo(committed ? List.of() : order);
        assertThat(Spaces.depth(site.east(), "IN")).isEqualTo(committed ? 0 : 1);
        assertThat(ledger.rows()).isEqualTo(committed ? order : List.of());
        assertThat(Spaces.texts(site.west(), "OUT")).isEqualTo(committed ? order : List.of());
    }

    private void assertQuiet() {
        try (var warnings = new Warnings()) {
            awaitPasses();
            assertThat(warnings.seen()).isEmpty();
        }
    }

    private void awaitPasses() {
        int target = passes.get() + 3;
        await().atMost(PATIENCE).until(() -> passes.get() >= target);
    }

    private static List<String> internetSockets(long pid) throws IOException {
        Path process = Path.of("/proc", String.valueOf(pid));
        Set<String> open = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // Not open, then.
                }
            }
        }
        List<String> sockets = new ArrayList<>();
        for (String protocol : List.of("tcp", "tcp6", "udp", "udp6")) {
            Path table = process.resolve("net").resolve(protocol);
            if (Files.exists(table)) {
                sockets.addAll(Files.readAllLines(table));
            }
        }
        sockets.removeIf(row -> !open.contains("socket:[" + row.strip().split("\\s+", -1)[9] + "]"));
        return sockets;
    }
}
