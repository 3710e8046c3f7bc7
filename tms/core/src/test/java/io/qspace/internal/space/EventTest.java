package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectKind.LOCAL_QUEUE;
import static io.qspace.internal.model.ObjectKind.SPACE;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.definition;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** IBM MQ's depth events, and Tuxedo's thresholds. */
class EventTest {
    private final SimulatedSpace space = new SimulatedSpace();

    private void put(int messages) {
        put(messages, Envelope.bytes(new byte[1000]));
    }

    private void put(int messages, Envelope envelope) {
        for (int i = 0; i < messages; i++) {
            space.put("Q", envelope);
            space.pass(ZERO);
        }
    }

    private void get(int messages) {
        for (int i = 0; i < messages; i++) {
            space.get("Q");
            space.pass(ZERO);
        }
    }

    private List<String> events(String queue) {
        space.pass(ZERO);
        return space.drain(queue).stream()
                .map(event -> event.envelope().properties())
                .map(event -> event.get("Event") + " " + event.get("Depth")
                        + (event.containsKey("Command") ? " " + event.get("Command") : ""))
                .toList();
    }

    @Test
    void depthEventsArmOneAnother() {
        space.defineQueue("Q", "MAXDEPTH=10", "QDPHIEV=ENABLED");

        put(10);
        for (int i = 0; i < 2; i++) {
            assertRefused(Reason.QUEUE_FULL, () -> put(1));
            space.pass(ZERO);
        }
        space.losePowerAndRestart();
        get(10);
        put(8);

        assertThat(events(BuiltIns.DEPTH_EVENT_QUEUE))
                .containsExactly("QUEUE_DEPTH_HIGH 8", "QUEUE_FULL 10", "QUEUE_DEPTH_LOW 2", "QUEUE_DEPTH_HIGH 8");
    }

    @Test
    void theSpaceCanSwitchDepthEventsOff() {
        space.defineQueue("Q", "MAXDEPTH=1", "QDPHIEV=ENABLED");
        space.alter(SPACE, "", "PERFMEV=DISABLED");

        put(1);

        assertThat(events(BuiltIns.DEPTH_EVENT_QUEUE)).isEmpty();
    }

    /** A stored message has about 1,060 bytes, and the space is declared to have 40,960. */
    @ParameterizedTest
    @CsvSource({"5m,2m,5,2", "5000b,2200b,5,2", "2B,1B,4,3", "25%,0%,10,0", "3m,3m,3,3"})
    void aThresholdFiresOnceAtItsHighLevelAndIsArmedAgainAtItsLow(
            String high, String low, int highDepth, int lowDepth) {
        space.alter(SPACE, "", "PAGES=10");
        space.defineQueue("Q", "THRHIGH=" + high, "THRLOW=" + low, "THRCMD=page someone");

        put(11);
        space.losePowerAndRestart();
        put(1);
        get(12);
        put(12);

        String raised = "THRESHOLD_HIGH " + highDepth + " page someone";
        assertThat(events(BuiltIns.THRESHOLD_EVENT_QUEUE)).containsExactly(raised, "THRESHOLD_LOW " + lowDepth, raised);
    }

    @Test
    void nonPersistentBytesHaveAThresholdOfTheirOwn() {
        space.defineQueue("Q", "THRHIGH=3000b", "THRCMD=disk", "NPTHRHIGH=2000b", "NPTHRCMD=memory");

        put(5, Envelope.bytes(new byte[1000]).nonPersistent());

        assertThat(events(BuiltIns.THRESHOLD_EVENT_QUEUE)).containsExactly("THRESHOLD_HIGH 2 memory");
    }

    @Test
    void aThresholdWhoseMessagesARestartLostIsArmedAgain() {
        space.defineQueue("Q", "THRHIGH=2m");
        Envelope lost = Envelope.empty().nonPersistent();

        put(2, lost);
        space.losePowerAndRestart();
        space.pass(ZERO);
        put(2, lost);

        assertThat(events(BuiltIns.THRESHOLD_EVENT_QUEUE))
                .containsExactly("THRESHOLD_HIGH 2", "THRESHOLD_LOW 0", "THRESHOLD_HIGH 2");
    }

    @Test
    void aQueueThatDrainsBeforeItsHighEventIsWrittenStillGetsItsLowOne() {
        space.defineQueue("Q", "THRHIGH=1m");
        Link link = space.link();
        QueueReader reader = link.session().openReader("Q", Match.any());

        space.put("Q", "brief");
        reader.get(Scope.AUTO_COMMIT, ZERO);

        assertThat(events(BuiltIns.THRESHOLD_EVENT_QUEUE)).containsExactly("THRESHOLD_HIGH 1", "THRESHOLD_LOW 0");
    }

    @Test
    void aSpaceThatClosesAtOnceStillWritesItsEvent() throws IOException {
        space.defineQueue("Q", "THRHIGH=1m");

        space.put("Q", "last");
        space.engine().close();
        space.killAndRestart();

        assertThat(events(BuiltIns.THRESHOLD_EVENT_QUEUE)).containsExactly("THRESHOLD_HIGH 1");
    }

    @Test
    void aQueueLikeOneThatIsOverItsThresholdStartsBelowItsOwn() {
        space.defineQueue("FULL", "THRHIGH=1m");
        space.put("FULL", "x");
        events(BuiltIns.THRESHOLD_EVENT_QUEUE);
        space.session().administer(new ObjectCommand.Define(definition(LOCAL_QUEUE, "Q"), Optional.of("FULL"), false));

        put(1);

        assertThat(events(BuiltIns.THRESHOLD_EVENT_QUEUE)).hasSize(1);
    }
}
