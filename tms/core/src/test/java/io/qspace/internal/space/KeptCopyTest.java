package io.qspace.internal.space;

import static io.qspace.internal.model.BuiltIns.KEPT_QUEUE;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.xid;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** "Where is payment X?" has an answer at every step, and for KEEPFOR afterwards. */
class KeptCopyTest {
    private static final Envelope PAYMENT = Envelope.text("pay 100").correlationId("X");
    private static final Envelope LARGE = Envelope.bytes(new byte[3 * SimulatedSpace.SEGMENT_BYTES]);

    private final SimulatedSpace space = new SimulatedSpace("PAY", "OTHER");
    private final SpaceSession app = space.session();

    @BeforeEach
    void keepForAnHour() {
        space.alterQueue("PAY", "KEEPFOR=3600000");
    }

    @Test
    void aPaymentIsFoundUntilItsCopyExpires() throws XAException {
        MessageId id =
                space.put("PAY", PAYMENT.availableAfter(Duration.ofDays(1))).id();
        space.put("PAY", Envelope.text("other").correlationId("Y").availableAfter(Duration.ofDays(9)));
        assertThat(whereIsX()).contains("on queue PAY, not due until");
        space.pass(Duration.ofDays(1));
        assertThat(whereIsX()).endsWith("waiting for a consumer");

        app.xaStart(xid("t"), TMNOFLAGS, Duration.ofMinutes(1));
        app.openReader("PAY", Match.any()).get(Scope.BRANCH, Duration.ZERO);
        app.xaEnd(xid("t"), TMSUCCESS);
        app.xaPrepare(xid("t"));
        space.losePowerAndRestart();
        assertThat(whereIsX()).contains("held by");
        space.session().xaCommit(xid("t"), false);
        space.losePowerAndRestart();
        space.pass(Duration.ofMinutes(59));

        assertThat(whereIsX()).matches("It left queue PAY at .* \\(59 min 0 s ago\\), and was consumed by user tester");
        assertThat(locate(Match.messageId(id))).hasSize(1);
        assertThat(space.browse(KEPT_QUEUE))
                .extracting(Delivery::id, Delivery::text)
                .containsExactly(tuple(id, "pay 100"));
        space.pass(Duration.ofMinutes(1));
        assertThat(locate(Match.correlationId("X"))).isEmpty();
        assertThat(space.depth(KEPT_QUEUE)).isZero();
    }

    @Test
    void aRollbackKeepsNothingAndNorDoOtherQueues() {
        space.put("PAY", PAYMENT);
        space.failNext("PAY", "down");
        space.put("OTHER", "a");
        space.drain("OTHER");

        assertThat(space.depth(KEPT_QUEUE)).isZero();
    }

    @Test
    void aRejectedPaymentIsKeptWithItsCause() {
        space.put("PAY", PAYMENT.failTo("OTHER"));
        app.begin();
        QueueReader reader = app.openReader("PAY", Match.any());
        reader.get(Scope.LOCAL, Duration.ZERO);
        reader.reject(Envelope.text("no funds"));
        app.rollback();
        space.drain("OTHER");

        assertThat(whereIsX()).endsWith("was rejected: no funds");
    }

    @Test
    void anExpiredPaymentIsKeptAndItsCopyReportsNothing() {
        Reports wanted = Reports.none().on(Reports.Event.EXPIRY, Reports.Data.NONE);
        space.put(
                "PAY",
                PAYMENT.expiresAfter(Duration.ofMinutes(1)).replyTo("OTHER").reports(wanted));

        space.pass(Duration.ofMinutes(1));
        assertThat(whereIsX()).endsWith("had expired");
        space.pass(Duration.ofHours(1));

        assertThat(space.depth("OTHER")).isOne();
    }

    @Test
    void aSenderCannotForgeACopy() {
        Envelope forged = PAYMENT.properties(
                Map.of("JMS_QSpace_KeptFrom", "PAY", "JMS_QSpace_KeptAt", 1L, "JMS_QSpace_KeptFate", "was paid"));

        assertRefused(Reason.PUT_INHIBITED, () -> space.put(KEPT_QUEUE, forged));
        space.put("OTHER", forged);

        assertThat(whereIsX()).startsWith("It is on queue OTHER");
    }

    @Test
    void aClaimKeepsItsWholeCopyThoughOthersHaveSinceUsedTheRoom() {
        space.put("PAY", LARGE);
        QueueReader reader = app.openReader("PAY", Match.any());
        reader.claim(Duration.ZERO);
        space.put("OTHER", LARGE);
        reader.accept(Scope.AUTO_COMMIT);

        assertKeptWhole(1);
    }

    @Test
    void aLargeRejectedPaymentIsKeptWhole() {
        space.put("PAY", LARGE.failTo("OTHER"));
        app.begin();
        QueueReader reader = app.openReader("PAY", Match.any());
        reader.get(Scope.LOCAL, Duration.ZERO);
        reader.reject(Envelope.text("no funds"));
        app.rollback();

        assertKeptWhole(1);
    }

    @Test
    void aGroupThatIsTakenAtOnceIsKeptWhole() {
        space.put("PAY", LARGE.groupId("g").groupSequence(1));
        space.put("PAY", LARGE.groupId("g").groupSequence(2));
        space.put("PAY", LARGE.groupId("g").groupSequence(3).lastInGroup());
        space.connect().dequeueGroup("PAY", Match.any(), Duration.ZERO);

        assertKeptWhole(3);
    }

    @Test
    void aFullDiskStopsCopiesAndNoDequeue() {
        space.disk().setCapacity(space.disk().usedBytes() + 20L * SimulatedSpace.SEGMENT_BYTES);
        assertRefused(Reason.DISK_FULL, () -> {
            while (true) {
                space.put("PAY", Envelope.bytes(new byte[2000]));
            }
        });
        long depth = space.depth("PAY");

        assertThat(space.drain("PAY")).hasSize((int) depth);
    }

    @Test
    void aWholeSpaceIsNotSearchedBySelector() {
        assertRefused(Reason.INVALID_ARGUMENT, () -> locate(Match.selector("a = 1")));
    }

    private void assertKeptWhole(int copies) {
        assertThat(space.browse(KEPT_QUEUE))
                .extracting(copy -> copy.envelope().body().remaining())
                .hasSize(copies)
                .containsOnly(LARGE.body().remaining());
    }

    private String whereIsX() {
        List<MessageCommand.Sighting> sightings = locate(Match.correlationId("X"));
        assertThat(sightings).hasSize(1);
        return sightings.get(0).text();
    }

    private List<MessageCommand.Sighting> locate(Match match) {
        return space.session().administer(new MessageCommand.Locate(match)).sightings();
    }
}
