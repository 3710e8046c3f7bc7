package io.qspace.internal.space;

import static io.qspace.api.QueueDefinition.SPACE_ERROR_QUEUE;
import static io.qspace.testing.Refusals.assertXaError;
import static io.qspace.testing.SimulatedSpace.xid;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Failure.Kind;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;

/** Retries, error queues, rejections, notices and crash loops. */
class FailedDeliveryTest {
    private static final Envelope REQUEST = Envelope.text("request").correlationId("c");

    private final SimulatedSpace space = new SimulatedSpace("Q", "REPLIES", "FAILURES", "ERRORS");

    private Delivery takeAndRollBack(String queue, Consumer<QueueReader> meanwhile) {
        try (SpaceSession session = space.session()) {
            session.begin();
            QueueReader reader = session.openReader(queue, Match.any());
            Delivery delivery = reader.get(Scope.LOCAL, Duration.ZERO).orElseThrow();
            meanwhile.accept(reader);
            session.rollback();
            return delivery;
        }
    }

    private Delivery fail(String queue) {
        return takeAndRollBack(queue, reader -> reader.fail("boom"));
    }

    private void reject() {
        takeAndRollBack("Q", reader -> reader.reject(Envelope.text("no funds")));
    }

    private Delivery onlyMessageOn(String queue) {
        assertThat(space.depth(queue)).isOne();
        return space.browse(queue).get(0);
    }

    @Test
    void byDefaultThereAreTenDeliveriesWithGrowingDelays() {
        MessageId id = space.put("Q", REQUEST).id();
        fail("Q");
        List<Integer> counts = new ArrayList<>(List.of(fail("Q").deliveryCount()));

        for (long delay = 100; delay <= 12_800; delay *= 2) {
            space.pass(Duration.ofMillis(delay - 1));
            space.losePowerAndRestart();
            assertThat(space.available("Q")).isEmpty();
            space.pass(Duration.ofMillis(1));
            counts.add(fail("Q").deliveryCount());
        }

        assertThat(counts).containsExactly(2, 3, 4, 5, 6, 7, 8, 9, 10);
        assertThat(space.depth("Q")).isZero();
        Delivery parked = onlyMessageOn(SPACE_ERROR_QUEUE);
        assertThat(parked.id()).isEqualTo(id);
        assertThat(parked.text()).isEqualTo("request");
        assertThat(parked.failure()).contains(Failure.of(Kind.PARKED, id, "Q", 10, "boom"));
    }

    @Test
    void aDelayedRetryIsOvertakenAndThenHasItsPlaceBack() {
        space.define(QueueDefinition.named("Q").retryDelays(Duration.ofSeconds(30)));
        List.of("a", "b", "c").forEach(text -> space.put("Q", text));
        fail("Q");
        assertThat(space.get("Q").orElseThrow().text()).isEqualTo("b");

        space.pass(Duration.ofSeconds(30));

        assertThat(space.available("Q")).containsExactly("a", "c");
    }

    @Test
    void onlyItsOwnGroupWaitsForARetry() throws Exception {
        space.define(QueueDefinition.named("Q").maxDeliveries(2).retryDelays(Duration.ofSeconds(30)));
        List.of("a1", "b1", "a2", "a3")
                .forEach(text -> space.put("Q", Envelope.text(text).groupId(text.substring(0, 1))));
        space.put("Q", "no group");
        fail("Q");
        assertThat(space.available("Q")).containsExactly("b1", "no group");
        space.checkpointAndRestart();
        QueueReader selective = space.session().openReader("Q", Match.selector("JMSXGroupID = 'a'"));
        assertThat(selective.claim(Duration.ZERO)).isEmpty();

        space.pass(Duration.ofSeconds(30));

        assertThat(space.available("Q")).containsExactly("a1", "b1", "a2", "a3", "no group");
        assertThat(fail("Q").text()).isEqualTo("a1");
        assertThat(space.available(SPACE_ERROR_QUEUE)).containsExactly("a1");
        assertThat(selective.claim(Duration.ZERO).orElseThrow().delivery().text())
                .isEqualTo("a2");
    }

    @Test
    void aBranchThatRecoveryRollsBackUsesUpNoRetry() throws XAException {
        space.define(QueueDefinition.named("Q").maxDeliveries(1));
        space.put("Q", REQUEST);
        Link link = space.link();
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        assertThat(SimulatedSpace.get(link, "Q")).isPresent();
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("a"));
        space.losePowerAndRestart();

        space.link().xaResource().rollback(xid("a"));

        assertThat(onlyMessageOn("Q").deliveryCount()).isEqualTo(2);
    }

    @Test
    void zeroDeliveriesMeansNoLimit() {
        space.define(QueueDefinition.named("Q").maxDeliveries(0).retryDelays(Duration.ZERO));
        space.put("Q", REQUEST);

        for (int i = 1; i <= 50; i++) {
            assertThat(fail("Q").deliveryCount()).isEqualTo(i);
        }
    }

    @Test
    void aParkedMessageSendsOneNoticeAndNoLongerExpires() throws Exception {
        space.define(QueueDefinition.named("Q").maxDeliveries(1).errorQueue("ERRORS"));
        space.define(QueueDefinition.named("ERRORS").maxDeliveries(1).errorQueue("Q"));
        MessageId id = space.put(
                        "Q", REQUEST.replyTo("REPLIES").failTo("FAILURES").expiresAfter(Duration.ofHours(1)))
                .id();

        fail("Q");
        space.pass(Duration.ofDays(1));
        space.checkpointAndRestart();

        Delivery notice = onlyMessageOn("FAILURES");
        assertThat(notice.correlationId()).contains("c");
        assertThat(notice.text()).isEqualTo("boom");
        assertThat(notice.failure()).contains(Failure.of(Kind.PARKED, id, "Q", 1, "boom"));
        assertThat(space.depth("REPLIES")).isZero();

        assertThat(fail("ERRORS").id()).isEqualTo(id);
        assertThat(onlyMessageOn(SPACE_ERROR_QUEUE).failure().orElseThrow().cause())
                .contains("from Q");
        assertThat(space.depth("FAILURES")).isOne();
    }

    @Test
    void aNoticeThatRunsOutOfRetriesGoesToItsOwnQueuesErrorQueue() {
        space.define(QueueDefinition.named("FAILURES").maxDeliveries(1).errorQueue("ERRORS"));
        space.put("Q", REQUEST.failTo("FAILURES"));
        reject();

        fail("FAILURES");

        assertThat(space.available("ERRORS")).containsExactly("no funds");
    }

    @Test
    void aMissingOrFullErrorQueueFallsBackToTheSpaces() {
        space.define(QueueDefinition.named("Q").maxDeliveries(1).errorQueue("LATER"));
        List.of("a", "b", "c").forEach(text -> space.put("Q", text));
        fail("Q");
        space.define(QueueDefinition.named("LATER").maxDepth(1));
        fail("Q");
        fail("Q");

        assertThat(space.available("LATER")).containsExactly("b");
        assertThat(space.available(SPACE_ERROR_QUEUE)).containsExactly("a", "c");
    }

    @Test
    void anyCauseCanBeStored() {
        space.define(QueueDefinition.named("Q").maxDeliveries(1));
        space.put("Q", REQUEST.failTo("FAILURES"));

        takeAndRollBack("Q", reader -> reader.fail("\ud800" + "😀".repeat(5000)));

        assertThat(onlyMessageOn("FAILURES").text()).startsWith("?😀").hasSize(2000);
    }

    @Test
    void aRejectionGoesToTheFailureQueueElseTheReplyQueueElseTheErrorQueue() {
        MessageId first =
                space.put("Q", REQUEST.replyTo("REPLIES").failTo("FAILURES")).id();
        MessageId second =
                space.put("Q", Envelope.text("request").replyTo("REPLIES")).id();
        MessageId third = space.put("Q", REQUEST).id();

        reject();
        reject();
        reject();
        space.losePowerAndRestart();

        assertThat(space.depth("Q")).isZero();
        assertThat(onlyMessageOn("FAILURES").text()).isEqualTo("no funds");
        assertThat(onlyMessageOn("FAILURES").failure()).contains(Failure.of(Kind.REJECTED, first, "Q", 1, "no funds"));
        assertThat(onlyMessageOn("REPLIES").correlationId()).contains(second.toString());
        assertThat(onlyMessageOn(SPACE_ERROR_QUEUE).text()).isEqualTo("request");
        assertThat(onlyMessageOn(SPACE_ERROR_QUEUE).failure())
                .contains(Failure.of(Kind.REJECTED, third, "Q", 1, "no funds"));
    }

    @Test
    void aRejectedBranchCannotCommitItsOtherWork() throws XAException {
        space.put("Q", REQUEST.failTo("FAILURES"));
        Link link = space.link();
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        QueueReader reader = link.session().openReader("Q", Match.any());
        assertThat(reader.get(Scope.BRANCH, Duration.ZERO)).isPresent();
        link.put("REPLIES", Envelope.text("the service's own send"));
        reader.reject(Envelope.text("no funds"));
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);

        assertXaError(XAException.XA_RBROLLBACK, () -> link.xaResource().commit(xid("a"), true));

        assertThat(space.available("FAILURES")).containsExactly("no funds");
        assertThat(space.depth("REPLIES") + space.depth("Q")).isZero();
    }

    @Test
    void aPowerCutDuringARejectionLeavesTheRequestOrItsNoticeAndNeverBoth() {
        space.put("Q", REQUEST.failTo("FAILURES"));
        List<SimulatedDisk> cuts = new ArrayList<>();
        Random random = new Random(1);
        SimulatedDisk disk = space.disk();
        disk.observe(operation -> random.ints(50).forEach(i -> cuts.add(disk.afterPowerCut(random))));
        reject();

        Set<String> outcomes = new HashSet<>();
        for (SimulatedDisk cut : cuts) {
            space.restartOn(cut);
            outcomes.add(space.available("Q") + "" + space.available("FAILURES"));
        }

        assertThat(outcomes).containsExactlyInAnyOrder("[request][]", "[][no funds]");
    }

    @Test
    void anUndeliverableReplyOrNoticeGoesToTheErrorQueue() {
        space.session().putOrPark("GONE", Envelope.text("reply"), Scope.AUTO_COMMIT);
        space.put("Q", REQUEST.failTo("GONE"));
        reject();

        assertThat(space.available(SPACE_ERROR_QUEUE)).containsExactly("reply", "no funds");
        assertThat(space.browse(SPACE_ERROR_QUEUE)).allSatisfy(parked -> {
            assertThat(parked.failure().orElseThrow().kind()).isEqualTo(Kind.UNDELIVERABLE);
            assertThat(parked.failure().orElseThrow().origin()).isEqualTo("GONE");
        });
    }

    @Test
    void aReleasedClaimCostsNoDelivery() {
        space.put("Q", REQUEST);
        QueueReader reader = space.session().openReader("Q", Match.any());
        assertThat(reader.claim(Duration.ZERO)).isPresent();
        assertThat(space.available("Q")).isEmpty();

        reader.close();

        assertThat(onlyMessageOn("Q").deliveryCount()).isOne();
    }

    @Test
    void onlyACrashWithOneMessageInFlightCountsTowardItsRetries() throws Exception {
        space.define(QueueDefinition.named("Q").maxDeliveries(2).retryDelays(Duration.ZERO));
        space.put("Q", "killer");
        space.put("Q", "neighbour");
        assertThat(attempt(false).suspect()).isFalse();
        assertThat(attempt(false).suspect()).isFalse();
        space.killAndRestart();

        for (int delivery = 2; delivery <= 3; delivery++) {
            QueueReader.Claim claim = attempt(true);
            assertThat(claim.suspect()).isTrue();
            assertThat(claim.delivery().text()).isEqualTo("killer");
            assertThat(claim.delivery().deliveryCount()).isEqualTo(delivery);
            space.checkpointAndRestart();
        }

        assertThat(onlyMessageOn(SPACE_ERROR_QUEUE).failure().orElseThrow().cause())
                .contains("process died");
        assertThat(fail("Q").text()).isEqualTo("neighbour");
        assertThat(attempt(false).suspect()).isFalse();
    }

    private QueueReader.Claim attempt(boolean alone) {
        SpaceSession session = space.session();
        QueueReader reader = session.openReader("Q", Match.any());
        QueueReader.Claim claim = reader.claim(Duration.ZERO).orElseThrow();
        session.begin();
        reader.accept(Scope.LOCAL);
        int syncs = space.disk().syncs();
        reader.attempt(alone);
        assertThat(space.disk().syncs()).isEqualTo(syncs);
        return claim;
    }
}
