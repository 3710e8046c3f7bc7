package io.qspace.coordinator;

import static io.qspace.coordinator.Site.PATIENCE;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import io.qspace.testing.Spaces;
import jakarta.transaction.UserTransaction;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForwarderTest {
    private Site site;
    private Coordinator coordinator;

    @ServiceName("SHOUT")
    private final class Shout implements Service {
        @Override
        public Reply call(Delivery request) {
            Site.sendToBoth(coordinator, request.text() + " " + request.deliveryCount());
            return switch (request.text()) {
                case "bad" -> Reply.reject("refused");
                case "flaky" -> request.deliveryCount() == 1 ? null : Reply.success("at last");
                default -> Reply.success(request.text().toUpperCase(Locale.ROOT));
            };
        }
    }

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
    void onlyTheWorkOfASuccessfulCallCommits() {
        coordinator.forward("east", Forwarder.of(new Shout()));

        assertThat(ask("SHOUT", "hello").text()).isEqualTo("HELLO");
        assertThat(ask("SHOUT", "bad").failure()).isPresent();
        assertThat(ask("SHOUT", "flaky").text()).isEqualTo("at last");

        assertThat(Spaces.texts(site.west(), "OUT")).containsExactly("hello 1", "flaky 2");
        assertThat(Spaces.texts(site.east(), "OUT")).containsExactly("hello 1", "flaky 2");
        assertThat(Spaces.depth(site.east(), "SHOUT")).isZero();
    }

    @Test
    void outsideTheTransactionNothingUndoesTheWork() {
        coordinator.forward("east", Forwarder.of(new Shout()).queue("OTHER").outsideTransaction());

        assertThat(ask("OTHER", "bad").failure()).isPresent();
        assertThat(ask("OTHER", "flaky").text()).isEqualTo("at last");

        assertThat(Spaces.texts(site.west(), "OUT")).containsExactly("bad 1", "flaky 1", "flaky 2");
    }

    @Test
    void aTransactionThatAServiceLeavesOpenIsRolledBackAndItsRequestRetried() throws Exception {
        UserTransaction transaction = coordinator.userTransaction();
        Service careless = request -> {
            try {
                transaction.begin();
                Site.sendToBoth(coordinator, "delivery " + request.deliveryCount());
                if (request.deliveryCount() > 1) {
                    transaction.commit();
                }
                return Reply.success("done");
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
        coordinator.forward("east", Forwarder.of(careless).queue("IN").outsideTransaction());

        assertThat(ask("IN", "order").text()).isEqualTo("done");
        assertThat(Spaces.texts(site.west(), "OUT")).containsExactly("delivery 2");
    }

    @Test
    void closingLetsTheCallsInFlightCommit() throws Exception {
        CountDownLatch calls = new CountDownLatch(3);
        CompletableFuture<Void> closing = new CompletableFuture<>();
        Service slow = request -> {
            calls.countDown();
            closing.join();
            Site.send(coordinator, "west", request.text());
            return Reply.success();
        };
        Spaces.put(site.east(), "IN", Collections.nCopies(5, Envelope.text("order")));
        coordinator.forward("east", Forwarder.of(slow).queue("IN").concurrency(3));
        calls.await();

        Thread closer = new Thread(coordinator::close);
        closer.start();
        await().atMost(PATIENCE).until(() -> closer.getState() == Thread.State.TIMED_WAITING);
        closing.complete(null);
        closer.join();

        assertThat(Spaces.texts(site.west(), "OUT")).hasSize(3);
        assertThat(Spaces.texts(site.east(), "IN")).hasSize(2);
    }

    @Test
    void mistakesAreNamed() {
        Forwarder nameless = Forwarder.of(request -> Reply.success());

        assertRefused(Reason.INVALID_ARGUMENT, () -> coordinator.forward("east", nameless))
                .hasMessageContaining("@ServiceName");
        assertRefused(Reason.INVALID_ARGUMENT, () -> coordinator.forward("north", nameless.queue("IN")));
        assertRefused(Reason.INVALID_ARGUMENT, () -> nameless.concurrency(0));
        assertRefused(Reason.INVALID_NAME, () -> nameless.queue("no spaces"));
    }

    private Delivery ask(String queue, String text) {
        try (Queues queues = coordinator.space("east").connect()) {
            queues.enqueue(queue, Envelope.text(text).replyTo("REPLIES"));
            return queues.dequeue("REPLIES", PATIENCE).orElseThrow();
        }
    }
}
