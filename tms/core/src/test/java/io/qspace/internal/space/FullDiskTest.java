package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.SEGMENT_BYTES;
import static io.qspace.testing.SimulatedSpace.xid;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.internal.client.Link;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A full disk refuses enqueues and nothing else, and all resumes unaided. */
class FullDiskTest {
    private final SimulatedSpace space = new SimulatedSpace("Q", "OTHER");
    private final Link link = space.link();

    /** Enqueues until refused, with the reclaim thread keeping up, and returns how many went in. */
    private int fill(int bodyBytes, boolean mixPriorities) throws IOException {
        Random random = new Random(1);
        return fill(() -> Envelope.bytes(new byte[bodyBytes]).priority(mixPriorities ? 1 + random.nextInt(100) : 50));
    }

    private int fill(Supplier<Envelope> messages) throws IOException {
        for (int accepted = 0; ; accepted++) {
            try {
                space.put("Q", messages.get());
            } catch (QSpaceException e) {
                assertThat(e.reason()).isEqualTo(Reason.DISK_FULL);
                assertThat(e).hasMessageContainingAll("No space left on device", "consume messages or free disk space");
                return accepted;
            }
            space.engine().reclaim();
        }
    }

    private void prepare(String name, Runnable work) throws XAException {
        link.xaResource().start(xid(name), TMNOFLAGS);
        work.run();
        link.xaResource().end(xid(name), TMSUCCESS);
        link.xaResource().prepare(xid(name));
    }

    @ParameterizedTest(name = "{0} segments, {1}-byte bodies, scattered: {2}")
    @CsvSource({"7,1000,false", "7,0,true", "30,1000,false", "30,1000,true", "30,0,false", "30,0,true", "30,20000,true"
    })
    void aBacklogThatFillsTheDiskCanBeDrainedInTwoPhasesAgainAndAgain(int segments, int bodyBytes, boolean scattered)
            throws Exception {
        space.disk().setCapacity((long) segments * SEGMENT_BYTES);
        int first = 0;

        for (int round = 0; round < 3; round++) {
            int accepted = fill(bodyBytes, scattered);
            first = round == 0 ? accepted : first;
            assertThat(accepted).isGreaterThan(first / 2);
            assertThat(space.depth("Q")).isEqualTo(accepted);
            for (int i = 0; i < accepted; i++) {
                prepare("take", () -> assertThat(SimulatedSpace.get(link, "Q")).isPresent());
                link.xaResource().commit(xid("take"), false);
                space.engine().reclaim();
            }
        }
    }

    @Test
    void anEnqueueReclaimsForItselfBeforeItIsRefused() {
        space.disk().setCapacity(12L * SEGMENT_BYTES);

        for (int i = 0; i < 1000; i++) {
            space.put("Q", Envelope.bytes(new byte[1000]));
            assertThat(space.get("Q")).isPresent();
        }
    }

    @Test
    void whenOthersFillTheDiskPreparedBranchesSettleAndARestartWorks() throws Exception {
        space.put("OTHER", "request");
        prepare("commit", () -> link.put("OTHER", Envelope.text("promised")));
        prepare("roll back", () -> assertThat(SimulatedSpace.get(link, "OTHER")).isPresent());
        space.disk().setCapacity(0);
        int accepted = fill(1000, false);

        SimulatedDisk stillFull = space.disk().afterPowerCut(new Random(1));
        stillFull.setCapacity(0);
        space.restartOn(stillFull);
        space.link().xaResource().commit(xid("commit"), false);
        space.link().xaResource().rollback(xid("roll back"));

        assertThat(space.available("OTHER")).containsExactly("request", "promised");
        assertThat(space.depth("Q")).isEqualTo(accepted);
        assertRefused(Reason.DISK_FULL, () -> space.put("Q", Envelope.bytes(new byte[1000])));
        stillFull.setCapacity(Long.MAX_VALUE);
        space.put("Q", Envelope.bytes(new byte[1000]));
    }

    @Test
    void aRequestWhoseReplyHasNoRoomIsRetriedWithoutUsingUpItsRetries() throws IOException {
        space.define(QueueDefinition.named("OTHER").maxDeliveries(1));
        space.put("OTHER", "request");
        space.disk().setCapacity(space.disk().usedBytes());
        fill(0, false);

        for (int i = 0; i < 2000; i++) {
            link.begin();
            assertThat(SimulatedSpace.get(link, "OTHER")).isPresent();
            assertRefused(Reason.DISK_FULL, () -> link.putOrPark("Q", Envelope.bytes(new byte[SEGMENT_BYTES])));
            link.rollback();
            assertThat(space.available("OTHER")).isEmpty();
            space.pass(Duration.ofSeconds(1));
            space.engine().reclaim();
        }

        assertThat(space.available("OTHER")).containsExactly("request");
    }

    @Test
    void whileTheDiskHasPlentyACheckpointSparesTheRoomSetAsideForIt() throws IOException {
        space.put("Q", "a");
        space.engine().reclaim();
        List<String> touched = new ArrayList<>();
        space.disk().observe(operation -> touched.add(operation.name()));

        space.engine().checkpoint();
        space.engine().reclaim();

        assertThat(touched).contains("checkpoint.tmp").doesNotContain("checkpoint.next");
    }

    @Test
    void aCheckpointThatFindsLessRoomThanTheDiskReportedUsesWhatWasSetAside() throws IOException {
        space.put("Q", "a");
        space.engine().reclaim();
        byte[] before = space.disk().contents("checkpoint");
        space.disk().observe(operation -> {
            if (operation.name().equals("checkpoint.tmp")) {
                space.disk().setCapacity(0);
            }
        });

        space.engine().checkpoint();

        assertThat(space.disk().contents("checkpoint")).isNotEqualTo(before);
        assertThat(space.disk().list()).doesNotContain("checkpoint.tmp");
        space.losePowerAndRestart();
        assertThat(space.available("Q")).containsExactly("a");
    }

    @Test
    void aRestartFreesTheRoomOfACheckpointThatWasCutShort() {
        space.disk().replace("checkpoint.tmp", new byte[1000]);

        space.killAndRestart();

        assertThat(space.disk().list()).doesNotContain("checkpoint.tmp");
    }

    @Test
    void theRoomForCheckpointsShrinksWithTheBacklog() throws IOException {
        IntStream.range(0, 2000).forEach(i -> space.put("Q", "a"));
        space.engine().reclaim();
        int deep = space.disk().contents("checkpoint.next").length;

        IntStream.range(0, 2000).forEach(i -> space.get("Q"));
        space.engine().reclaim();

        assertThat(space.disk().contents("checkpoint.next").length).isLessThan(deep / 2);
    }

    @Test
    void aCleanCloseLeavesRoomForTheNextCheckpoint() throws IOException {
        SimulatedSpace closing = new SimulatedSpace("Q");
        closing.put("Q", "a");

        closing.engine().close();

        assertThat(closing.disk().contents("checkpoint.next").length)
                .isGreaterThanOrEqualTo(closing.disk().contents("checkpoint").length);
    }

    @ParameterizedTest(name = "{0} bytes, {1} to {2}")
    @CsvSource({"1000,DELIVERY,OTHER", "0,DELIVERY,MISSING", "0,EXPIRY,OTHER", "1000,EXPIRY,MISSING"})
    void reportsThatHaveNoRoomWaitForItWithTheirMessages(int bodyBytes, Reports.Event event, String replyQueue)
            throws IOException {
        space.disk().setCapacity(30L * SEGMENT_BYTES);
        int accepted = fill(() -> Envelope.bytes(new byte[bodyBytes])
                .replyTo(replyQueue)
                .reports(Reports.none().on(event, Reports.Data.ALL))
                .expiresAfter(Duration.ofSeconds(1)));

        drainAsFarAsPossible(event);
        assertThat(space.depth("Q")).isLessThan(accepted);
        space.disk().setCapacity(Long.MAX_VALUE);
        drainAsFarAsPossible(event);

        assertThat(space.depth("Q")).isZero();
        assertThat(space.depth("OTHER") + space.depth(QueueDefinition.SPACE_ERROR_QUEUE))
                .isEqualTo(accepted);
    }

    private void drainAsFarAsPossible(Reports.Event by) {
        for (long before = Long.MAX_VALUE; space.depth("Q") < before; ) {
            before = space.depth("Q");
            space.pass(Duration.ofSeconds(by == Reports.Event.EXPIRY ? 1 : 0));
            space.pass(Duration.ZERO);
            try {
                SimulatedSpace.get(link, "Q");
            } catch (QSpaceException e) {
                assertThat(e.reason()).isEqualTo(Reason.DISK_FULL);
            }
        }
    }
}
