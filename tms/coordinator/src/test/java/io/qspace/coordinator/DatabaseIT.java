package io.qspace.coordinator;

import static io.qspace.coordinator.Site.PATIENCE;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Reason;
import io.qspace.testing.Ledger;
import io.qspace.testing.Spaces;
import jakarta.transaction.Status;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A running coordinator with PostgreSQL, in good health and bad. */
class DatabaseIT {
    private static Ledger ledger;

    private volatile Hooks.Hook hook = moment -> {};
    private Site site;
    private Coordinator coordinator;

    @BeforeAll
    static void startDatabase() throws IOException {
        ledger = new Ledger();
    }

    @AfterAll
    static void stopDatabase() throws IOException {
        ledger.close();
    }

    @BeforeEach
    void start(@TempDir Path root) {
        ledger.clear();
        site = new Site(root);
        coordinator = site.spaces()
                .dataSource("ledger", Hooks.around(Ledger.xaDataSource(ledger.url()), moment -> hook.at(moment)), 2)
                .visibilityHold(Duration.ofHours(1))
                .start();
    }

    @AfterEach
    void stop() {
        coordinator.close();
    }

    @Test
    void aRowAndAMessageCommitOrRollBackTogetherFarMoreOftenThanThePoolHasConnections() {
        for (int i = 0; i < 10; i++) {
            coordinator.run(() -> sendAndInsert("kept"));
            assertThatThrownBy(() -> coordinator.run(() -> {
                        sendAndInsert("undone");
                        throw new SQLException("no");
                    }))
                    .hasMessage("no");
        }

        assertThat(ledger.rows()).isEqualTo(Collections.nCopies(10, "kept")).isEqualTo(sent());
    }

    @Test
    void aMessageStaysHiddenUntilItsRowHasCommitted() {
        List<String> between = new ArrayList<>();
        onFirst(
                "before commit",
                () -> between.add(Spaces.depth(site.east(), "OUT") + " committed, visible: " + sent()));

        coordinator.run(() -> sendAndInsert("order"));

        assertThat(between).containsExactly("1 committed, visible: []");
        assertThat(sent()).containsExactly("order");
    }

    @Test
    void recoveryLeavesAPreparedBranchAloneWhileItsThreadIsAtWork() {
        AtomicInteger scans = new AtomicInteger();
        hook = moment -> {
            if (moment.equals("before getXAConnection")) {
                scans.incrementAndGet();
            } else if (moment.equals("after prepare") || moment.equals("before commit")) {
                int target = scans.get() + 3;
                await().atMost(PATIENCE).until(() -> scans.get() >= target);
            }
        };

        try (var warnings = new Warnings()) {
            coordinator.run(() -> sendAndInsert("order"));
            assertThat(warnings.seen()).isEmpty();
        }

        assertThat(ledger.rows()).containsExactly("order").isEqualTo(sent());
    }

    @Test
    void aFailedStatementThatTheApplicationSwallowsRollsEverythingBack() {
        assertRefused(
                        Reason.ROLLED_BACK,
                        () -> coordinator.run(() -> {
                            sendAndInsert("order");
                            assertThatThrownBy(() -> insert(null)).hasMessageContaining("not-null");
                        }))
                .hasMessageContaining("a statement failed in data source ledger");

        assertThat(ledger.rows()).isEmpty();
        assertThat(sent()).isEmpty();
    }

    @Test
    void aConnectionLostBeforeItsCommitIsMadeGoodAndThePoolHeals() {
        onFirst("before commit", ledger::dropConnections);

        coordinator.run(() -> sendAndInsert("first"));
        await().atMost(PATIENCE).until(() -> ledger.inDoubt().isEmpty());
        ledger.dropConnections();
        coordinator.run(() -> sendAndInsert("second"));

        assertThat(ledger.rows()).containsExactly("first", "second").isEqualTo(sent());
    }

    @Test
    void aVagueErrorFromTheFirstCommitUndoesNoOtherBranch() {
        AtomicInteger failures = new AtomicInteger(2);
        hook = moment -> {
            if (moment.equals("before commit") && failures.getAndDecrement() > 0) {
                throw new XAException(XAException.XAER_RMERR);
            }
        };

        coordinator.run(() -> {
            insert("order");
            Site.send(coordinator, "east", "order");
        });

        await().atMost(PATIENCE).until(() -> ledger.inDoubt().isEmpty());
        assertThat(ledger.rows()).containsExactly("order").isEqualTo(sent());
    }

    @Test
    void aLostOnePhaseCommitIsUnknownAndIsNotWarnedOfForEver() {
        hook = moment -> {
            if (moment.equals("after commit")) {
                throw new XAException(XAException.XAER_RMFAIL);
            }
        };
        try (var warnings = new Warnings()) {
            assertRefused(Reason.OUTCOME_UNKNOWN, () -> coordinator.run(() -> insert("order")));
            await().atMost(PATIENCE).until(() -> warnings.seen().toString().contains("reconcile"));
        }
        coordinator.close();

        try (var warnings = new Warnings()) {
            site.with(Ledger.xaDataSource(ledger.url())).start().close();
            assertThat(warnings.seen()).isEmpty();
        }
    }

    @Test
    void aConnectionFromOutsideATransactionCommitsAloneAndRefusesToWorkInsideOne() throws SQLException {
        try (Connection connection = coordinator.dataSource("ledger").getConnection()) {
            connection.createStatement().execute("insert into entries values ('alone')");

            assertThatThrownBy(() -> coordinator.run(
                            () -> connection.createStatement().execute("insert into entries values ('inside')")))
                    .isInstanceOf(SQLException.class);
        }

        assertThat(ledger.rows()).containsExactly("alone");
    }

    @Test
    void aTimedOutTransactionCommitsNoLaterStatement() throws Exception {
        UserTransaction transaction = coordinator.userTransaction();
        transaction.setTransactionTimeout(2);
        transaction.begin();
        transaction.setTransactionTimeout(0);
        try (Connection connection = coordinator.dataSource("ledger").getConnection()) {
            await().pollInSameThread()
                    .atMost(PATIENCE)
                    .until(() -> transaction.getStatus() == Status.STATUS_ROLLEDBACK);

            assertThatThrownBy(() -> connection.createStatement().execute("insert into entries values ('late')"))
                    .isInstanceOf(SQLException.class);
            assertThatThrownBy(() -> insert("later")).hasCauseInstanceOf(SQLException.class);
        } finally {
            transaction.rollback();
        }

        assertThat(ledger.rows()).isEmpty();
    }

    private void onFirst(String wanted, Runnable action) {
        AtomicBoolean done = new AtomicBoolean();
        hook = moment -> {
            if (moment.equals(wanted) && !done.getAndSet(true)) {
                action.run();
            }
        };
    }

    private void sendAndInsert(String text) {
        Site.send(coordinator, "east", text);
        insert(text);
    }

    private void insert(String text) {
        Ledger.insert(coordinator.dataSource("ledger"), text);
    }

    private List<String> sent() {
        return Spaces.texts(site.east(), "OUT");
    }
}
