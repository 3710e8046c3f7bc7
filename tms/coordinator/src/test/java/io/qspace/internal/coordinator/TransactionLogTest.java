package io.qspace.internal.coordinator;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.Restore;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.Spaces;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionLogTest {
    private final SimulatedDisk disk = new SimulatedDisk();

    @Test
    void theLatestDecisionAndTheNodeIdSurviveAnyPowerCut() throws IOException {
        try (TransactionLog log = open(disk)) {
            log.write("finished", new byte[] {1});
            log.write("rewritten", new byte[] {2});
            log.remove("finished");
            log.write("rewritten", new byte[] {3});

            for (int seed = 0; seed < 20; seed++) {
                try (TransactionLog found = open(disk.afterPowerCut(new Random(seed)))) {
                    assertThat(found.transactions()).containsExactly("rewritten");
                    assertThat(found.read("rewritten").orElseThrow()).containsExactly(3);
                    assertThat(found.nodeId()).isEqualTo(log.nodeId());
                }
            }
        }
    }

    @Test
    void aCleanCloseLeavesNoFinishedDecision() throws IOException {
        try (TransactionLog log = open(disk)) {
            log.write("finished", new byte[] {1});
            log.remove("finished");
        }

        try (TransactionLog log = open(disk)) {
            assertThat(log.transactions()).isEmpty();
        }
    }

    @Test
    void aRestoredLogStillRemovesItsDecisions() throws IOException {
        try (TransactionLog log = open(disk)) {
            log.write("finished", new byte[] {1});
        }
        SimulatedDisk restored = new SimulatedDisk();
        Restore.restore(disk, environmentOn(restored), "operator");

        try (TransactionLog log = open(restored)) {
            assertThat(log.transactions()).containsExactly("finished");
            log.remove("finished");
        }

        try (TransactionLog log = open(restored)) {
            assertThat(log.transactions()).isEmpty();
        }
    }

    @Test
    void aDecisionThatMayBeOnDiskRollsNothingBackAndLaterOnesAreRefused(@TempDir Path root) throws IOException {
        List<String> urls = List.of(Spaces.url(root.resolve("east")), Spaces.url(root.resolve("west")));
        try (Narayana narayana = Narayana.claim(root);
                TransactionLog log = open(disk)) {
            narayana.use(log, Duration.ofMinutes(1));
            Transactions transactions = new Transactions();
            disk.failNextSync(new Random(1));

            assertRefused(Reason.OUTCOME_UNKNOWN, () -> sendToAll(urls, transactions))
                    .hasMessageContaining("restart the JVM");
            assertThat(transactions.isInOne()).isFalse();
            assertRefused(Reason.ROLLED_BACK, () -> sendToAll(urls, transactions));

            Narayana.rollBackOpenTransactions();
            assertThat(urls).allSatisfy(url -> assertThat(Spaces.inDoubt(url)).hasSize(1));
        }
    }

    private static void sendToAll(List<String> urls, Transactions transactions) {
        transactions.begin();
        for (String url : urls) {
            try (var space = new ManagedSpace("any", SpaceUrl.parse(url), transactions, VisibilityHold.NONE);
                    Queues queues = space.connect()) {
                queues.enqueue("OUT", Envelope.text("order"));
            }
        }
        transactions.commit();
    }

    private static TransactionLog open(SimulatedDisk disk) throws IOException {
        return TransactionLog.open(environmentOn(disk), () -> {});
    }

    private static Environment environmentOn(SimulatedDisk disk) {
        return new Environment(disk, InstantSource.system(), new SecureRandom(), 64 << 10, 64 << 10);
    }
}
