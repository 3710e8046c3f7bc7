package io.qspace.internal.server.failover;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.internal.port.Command;
import io.qspace.internal.port.ReplicaCommand;
import io.qspace.internal.server.failover.History.Answer;
import io.qspace.internal.server.failover.History.Remains;
import io.qspace.testing.Ledger;
import io.qspace.testing.Partitions;
import io.qspace.testing.Replicas;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/**
 * Transfers between three real members and PostgreSQL, under Narayana, while one leader after another is killed, paused
 * or cut off. Each of them has a branch prepared when that happens. {@code -Dfailovers=N} sets how many there are.
 */
class FailoverIT {
    private static final int FAILOVERS = Integer.getInteger("failovers", Fault.values().length);
    private static final int DELIVERIES_BETWEEN = 20;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path temp;

    private final Map<Fault, List<Long>> resumedAfterMillis = new EnumMap<>(Fault.class);
    private Partitions network;
    private Replicas replicas;
    private Ledger ledger;

    private enum Fault {
        SIGKILL,
        SIGSTOP,
        PARTITION
    }

    @BeforeEach
    void start() throws IOException {
        network = new Partitions();
        replicas = new Replicas(temp, System.getProperty("qspace.jar"), Replicas.SMALL, Optional.of(network));
        ledger = new Ledger();
    }

    @AfterEach
    void stop() throws IOException {
        replicas.close();
        network.close();
        ledger.close();
    }

    @Test
    @Timeout(value = 3, unit = TimeUnit.HOURS) // Each wait has a limit of its own.
    void noTransferIsLostOrDoubledAndNoBranchIsLeftInDoubt() throws Exception {
        replicas.awaitWhole();
        try (Bank bank = new Bank(temp.resolve("transactions"), replicas.url(), ledger.url())) {
            for (int i = 0; i < FAILOVERS; i++) {
                awaitDeliveries(bank);
                failOver(bank, Fault.values()[i % Fault.values().length]);
            }
            awaitDeliveries(bank);
            bank.stopSending();
            patiently().until(() -> inDoubt().isEmpty() && depthOf(Bank.TRANSFERS) == 0);
            bank.stopReceiving();
            patiently().until(this::inDoubt, List::isEmpty);

            assertThat(bank.history.faults(new Remains(rows(Bank.DEBIT), rows(Bank.CREDIT), receipts(), inDoubt())))
                    .isEmpty();
            report(bank.history);
        }
    }

    private void failOver(Bank bank, Fault fault) throws Exception {
        HeldTransfer held = patiently()
                .until(() -> HeldTransfer.send(bank), Optional::isPresent)
                .orElseThrow();
        String leader = replicas.awaitWhole();
        long struck = System.nanoTime();
        switch (fault) {
            case SIGKILL -> replicas.kill(leader);
            case SIGSTOP -> replicas.signal(leader, "STOP");
            case PARTITION -> network.isolate(leader);
        }
        long resumed = bank.nextAcknowledgement().get(2, TimeUnit.MINUTES);
        resumedAfterMillis.computeIfAbsent(fault, any -> new ArrayList<>()).add((resumed - struck) / 1_000_000);

        assertThat(replicas.administer(new ReplicaCommand.DescribeMembers()).seenBy())
                .isNotEqualTo(leader);
        assertThat(replicas.administer(new Command.ListInDoubt()).branches())
                .as("the branches that the new leader has in doubt")
                .anyMatch(branch -> held.isOf(branch.branch()));
        assertThat(held.release()).isNotEqualTo(Answer.REFUSED);
        switch (fault) {
            case SIGKILL -> replicas.start(leader);
            case SIGSTOP -> replicas.signal(leader, "CONT");
            case PARTITION -> network.heal();
        }
    }

    private void awaitDeliveries(Bank bank) {
        int before = bank.history.deliveries();
        patiently().until(bank.history::deliveries, count -> count >= before + DELIVERIES_BETWEEN);
    }

    private List<String> inDoubt() {
        return Stream.concat(
                        replicas.administer(new Command.ListBranches()).branches().stream()
                                .filter(branch -> branch.state().equals("PREPARED"))
                                .map(String::valueOf),
                        ledger.inDoubt().stream())
                .toList();
    }

    private long depthOf(String queue) {
        return replicas.administer(new Command.DescribeQueue(queue)).depth();
    }

    private List<String> rows(String kind) {
        return ledger.rows().stream()
                .filter(row -> row.startsWith(kind))
                .map(row -> row.substring(kind.length()))
                .toList();
    }

    private List<String> receipts() {
        return replicas.texts(Bank.RECEIPTS);
    }

    private void report(History history) {
        System.out.printf(
                "%d failovers; %d transfers acknowledged, %d refused, %d of unknown outcome%n",
                FAILOVERS,
                history.count(Answer.ACKNOWLEDGED),
                history.count(Answer.REFUSED),
                history.count(Answer.UNKNOWN));
        resumedAfterMillis.forEach((fault, millis) -> report(fault.name(), millis.stream()));
        report("All", resumedAfterMillis.values().stream().flatMap(List::stream));
    }

    private static void report(String faults, Stream<Long> resumedAfterMillis) {
        List<Long> millis = resumedAfterMillis.sorted().toList();
        System.out.printf(
                "%-9s x %d: resumed after %d ms at the median, %d ms at most%n",
                faults, millis.size(), millis.get(millis.size() / 2), millis.get(millis.size() - 1));
    }

    private static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2)).pollInSameThread().pollDelay(Duration.ZERO);
    }
}
