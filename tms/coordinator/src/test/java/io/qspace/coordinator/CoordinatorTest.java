package io.qspace.coordinator;

import static io.qspace.coordinator.Site.PATIENCE;
import static io.qspace.coordinator.Site.sendToBoth;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.testing.Spaces;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Status;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.UserTransaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoordinatorTest {
    private Site site;
    private Coordinator coordinator;

    @BeforeEach
    void start(@TempDir Path root) {
        site = new Site(root);
        coordinator = site.spaces().start();
    }

    @AfterEach
    void stop() {
        coordinator.close();
    }

    @Test
    void workInTwoSpacesCommitsTogetherWithNoWarning() {
        try (var warnings = new Warnings()) {
            String result = coordinator.call(() -> {
                sendToBoth(coordinator, "one");
                sendToBoth(coordinator, "two");
                assertBothHold();
                return "done";
            });

            assertThat(result).isEqualTo("done");
            assertBothHold("one", "two");
            coordinator.close();
            coordinator = site.spaces().start();
            assertThat(warnings.seen()).isEmpty();
        }
    }

    @Test
    void workThatThrowsIsUndoneAndItsExceptionComesThroughUnchanged() {
        IOException failure = new IOException();

        assertThatThrownBy(() -> coordinator.run(() -> {
                    sendToBoth(coordinator, "undone");
                    throw failure;
                }))
                .isSameAs(failure);

        assertBothHold();
    }

    @Test
    void nestedWorkJoinsAndItsFailureDoomsTheWhole() {
        coordinator.run(() -> {
            coordinator.run(() -> sendToBoth(coordinator, "inner"));
            assertBothHold();
        });
        assertRefused(
                Reason.ROLLED_BACK,
                () -> coordinator.run(() -> {
                    sendToBoth(coordinator, "doomed");
                    assertThatThrownBy(() -> coordinator.run(() -> {
                                throw new IOException();
                            }))
                            .isInstanceOf(IOException.class);
                }));

        assertBothHold("inner");
    }

    @Test
    void oneConnectionFollowsItsThreadInAndOutOfTransactions() throws Exception {
        TransactionManager manager = coordinator.transactionManager();
        try (Queues queues = coordinator.space("east").connect()) {
            manager.begin();
            queues.enqueue("OUT", Envelope.text("undone"));
            var suspended = manager.suspend();
            queues.enqueue("OUT", Envelope.text("alone"));
            coordinator.run(() -> queues.enqueue("OUT", Envelope.text("another")));
            manager.resume(suspended);
            queues.enqueue("OUT", Envelope.text("undone too"));
            manager.rollback();
        }

        assertThat(Spaces.texts(site.east(), "OUT")).containsExactly("alone", "another");
    }

    @Test
    void localAndGlobalTransactionsDoNotMix() {
        try (Queues queues = coordinator.space("east").connect()) {
            coordinator.run(() -> assertRefused(Reason.TRANSACTION_STATE, queues::begin));
            queues.begin();
            coordinator.run(() -> assertRefused(Reason.TRANSACTION_STATE, () -> queues.dequeue("OUT")));
            queues.enqueue("OUT", Envelope.text("local"));
            queues.commit();
        }

        assertThat(Spaces.texts(site.east(), "OUT")).containsExactly("local");
    }

    @Test
    void aTimedOutTransactionCommitsNoLaterWork() {
        coordinator.close();
        coordinator = site.spaces().transactionTimeout(Duration.ofSeconds(1)).start();
        UserTransaction transaction = coordinator.userTransaction();

        assertRefused(
                Reason.ROLLED_BACK,
                () -> coordinator.run(() -> {
                    sendToBoth(coordinator, "early");
                    await().pollInSameThread()
                            .atMost(PATIENCE)
                            .until(() -> transaction.getStatus() == Status.STATUS_ROLLEDBACK);
                    assertRefused(Reason.ROLLED_BACK, () -> sendToBoth(coordinator, "late"));
                }));

        assertBothHold();
        assertThat(Spaces.depth(site.east(), "OUT")).isZero();
    }

    @Test
    void closingRollsBackWhatIsOpenAndRefusesMoreWork() throws Exception {
        UserTransaction transaction = coordinator.userTransaction();
        QueueSpace east = coordinator.space("east");
        transaction.begin();
        sendToBoth(coordinator, "unfinished");

        coordinator.close();

        assertThatThrownBy(transaction::commit).isInstanceOf(RollbackException.class);
        assertRefused(Reason.CLOSED, east::connect);
        assertRefused(Reason.CLOSED, () -> coordinator.run(() -> {}));
        assertBothHold();
    }

    @Test
    void aJvmHasOneCoordinatorAtATime() {
        Site other = new Site(site.root().resolve("other"));

        assertRefused(Reason.SPACE_IN_USE, () -> other.empty().start())
                .hasMessageContaining(site.log().toString());
        assertThat(other.root()).doesNotExist();
        coordinator.run(() -> sendToBoth(coordinator, "first"));
        coordinator.close();
        coordinator = other.empty()
                .space("east", site.east())
                .space("west", site.west())
                .start();
        coordinator.run(() -> sendToBoth(coordinator, "second"));

        assertBothHold("first", "second");
    }

    @Test
    void aSpaceThatIsDownIsWarnedOfOnceAndUsedWhenItIsBack() throws IOException {
        coordinator.close();
        Path west = site.root().resolve("west");
        Path away = Files.move(west, site.root().resolve("away"));

        try (var warnings = new Warnings()) {
            coordinator = site.empty()
                    .space("east", site.east())
                    .space("west", site.west() + "&mustExist=true")
                    .start();
            assertRefused(Reason.UNKNOWN_SPACE, () -> coordinator.run(() -> sendToBoth(coordinator, "undone")));
            Files.move(away, west);
            coordinator.run(() -> sendToBoth(coordinator, "kept"));

            assertThat(warnings.seen()).singleElement().asString().contains("cannot reach space west");
        }
        assertBothHold("kept");
    }

    @Test
    void workAndRecoveryUseASecuredSpaceAsTheGivenUser() {
        coordinator.close();
        define(ObjectKind.USER, "ops", Map.of("PASSWORD", "hunter2", "GROUPS", "mqm"));
        define(
                ObjectKind.AUTHENTICATION,
                "SYSTEM.DEFAULT.AUTHINFO.IDPWOS",
                Map.of("AUTHTYPE", "IDPWOS", "CHCKLOCL", "REQUIRED"));

        try (var warnings = new Warnings()) {
            coordinator =
                    site.empty().space("east", site.east(), "ops", "hunter3").start();
            assertRefused(Reason.NOT_AUTHORIZED, () -> Site.send(coordinator, "east", "refused"));
            coordinator.close();
            coordinator = site.empty()
                    .space("east", site.east(), "ops", "hunter2")
                    .space("west", site.west())
                    .start();
            coordinator.run(() -> sendToBoth(coordinator, "kept"));

            assertThat(warnings.seen())
                    .singleElement()
                    .asString()
                    .contains("space east")
                    .doesNotContain("hunter");
        }
        assertThat(Spaces.texts(site.east() + "&user=ops&password=hunter2", "OUT"))
                .containsExactly("kept");
    }

    private void define(ObjectKind kind, String name, Map<String, String> attributes) {
        Spaces.administer(
                site.east(), new ObjectCommand.Define(new Definition(kind, name, attributes), Optional.empty(), true));
    }

    @Test
    void mistakesAreNamed() throws IOException {
        assertRefused(Reason.INVALID_ARGUMENT, () -> coordinator.space("north"))
                .hasMessageContainingAll("north", "[east, west]");
        assertRefused(Reason.INVALID_NAME, () -> site.spaces().space("east", site.west()));
        assertRefused(Reason.INVALID_NAME, () -> site.spaces().space("", site.west()));
        assertRefused(Reason.INVALID_URL, () -> site.empty().space("east", "east"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> site.empty().dataSource("ledger", null));
        assertRefused(Reason.INVALID_ARGUMENT, () -> site.empty().transactionTimeout(Duration.ZERO));

        coordinator.close();
        assertRefused(
                        Reason.INVALID_ARGUMENT,
                        () -> Coordinator.builder(site.root().resolve("east")).start())
                .hasMessageContaining("a directory of its own");
        Path file = Files.createFile(site.root().resolve("file"));
        assertRefused(Reason.UNAVAILABLE, () -> Coordinator.builder(file).start());
        assertRefused(
                Reason.INVALID_URL,
                () -> site.spaces().space("file", Spaces.url(file)).start());

        coordinator = site.spaces().start();
        coordinator.run(() -> sendToBoth(coordinator, "still works"));
        assertBothHold("still works");
    }

    private void assertBothHold(String... texts) {
        assertThat(Spaces.texts(site.east(), "OUT")).containsExactly(texts);
        assertThat(Spaces.texts(site.west(), "OUT")).containsExactly(texts);
    }
}
