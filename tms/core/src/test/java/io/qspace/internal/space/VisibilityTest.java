package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.xid;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;

/** When a reader gets to see a message: times, holds, pauses, selectors and temporary queues. */
class VisibilityTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final SimulatedSpace space = new SimulatedSpace("Q");
    private final List<Runnable> afterCompletion = new ArrayList<>();

    @Test
    void aMessageIsHiddenUntilItsTimeAndBlocksNoOther() throws Exception {
        space.put("Q", Envelope.text("later").availableAt(space.clock.instant().plus(MINUTE)));
        space.put("Q", "now");
        space.checkpointAndRestart();
        space.clock.advance(MINUTE.minusMillis(1));
        assertThat(space.available("Q")).containsExactly("now");

        space.clock.advance(Duration.ofMillis(1));

        assertThat(space.available("Q")).containsExactly("later", "now");
    }

    @Test
    void anExpiredMessageIsNeverReadAndIsThenRemovedForGood() {
        space.put("Q", Envelope.text("short").expiresAfter(MINUTE));
        space.put("Q", Envelope.text("never due").expiresAfter(MINUTE).availableAfter(Duration.ofDays(1)));
        space.put("Q", Envelope.text("long").expiresAfter(Duration.ofSeconds(Long.MAX_VALUE)));
        space.clock.advance(MINUTE);
        assertThat(space.available("Q")).containsExactly("long");

        space.engine().tick();
        space.clock.advance(MINUTE.negated());
        space.losePowerAndRestart();

        assertThat(space.depth("Q")).isOne();
    }

    @Test
    void expiryInsideATransactionWaitsForItsEnd() {
        space.put("Q", Envelope.text("a").expiresAfter(MINUTE));
        space.put("Q", Envelope.text("b").expiresAfter(MINUTE));
        Link committing = space.link();
        Link failing = space.link();
        for (Link link : List.of(committing, failing)) {
            link.begin();
            assertThat(SimulatedSpace.get(link, "Q")).isPresent();
        }
        space.pass(MINUTE);
        assertThat(space.depth("Q")).isEqualTo(2);

        committing.commit();
        failing.rollback();
        space.engine().tick();

        assertThat(space.depth("Q")).isZero();
    }

    @Test
    void aHeldMessageAppearsWhenItsTransactionCompletes() throws XAException {
        commitHeld().close();
        assertThat(space.available("Q")).isEmpty();
        assertThat(afterCompletion).hasSize(1);

        afterCompletion.get(0).run();

        assertThat(space.available("Q")).containsExactly("one", "two");
    }

    @Test
    void aHoldEndsAtItsBound() throws XAException {
        commitHeld();
        space.pass(MINUTE.minusMillis(1));
        assertThat(space.available("Q")).isEmpty();

        space.pass(Duration.ofMillis(1));
        afterCompletion.get(0).run();

        assertThat(space.available("Q")).containsExactly("one", "two");
    }

    @Test
    void aHoldEndsAtARestart() throws Exception {
        commitHeld();

        space.checkpointAndRestart();

        assertThat(space.available("Q")).containsExactly("one", "two");
    }

    private Link commitHeld() throws XAException {
        Link link = new Link(space.session(), MINUTE, new VisibilityHold() {
            @Override
            public Duration bound() {
                return MINUTE;
            }

            @Override
            public boolean afterCompletion(Runnable action) {
                return afterCompletion.add(action);
            }
        });
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        link.put("Q", Envelope.text("one"));
        link.put("Q", Envelope.text("two"));
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("a"));
        link.xaResource().commit(xid("a"), false);
        return link;
    }

    @Test
    void aPausedReaderTakesNothingAndKeepsNothingFromOthers() {
        QueueReader paused = space.session().openReader("Q", Match.any());
        var first = Background.blocked(() -> paused.get(Scope.AUTO_COMMIT, QueueReader.FOREVER));
        QueueReader idle = space.session().openReader("Q", Match.any());
        var second = Background.blocked(() -> idle.get(Scope.AUTO_COMMIT, QueueReader.FOREVER));
        paused.pause();

        space.put("Q", "a");
        assertThat(second.result().orElseThrow().text()).isEqualTo("a");
        space.put("Q", "b");
        assertThat(space.available("Q")).containsExactly("b");
        paused.resume();

        assertThat(first.result().orElseThrow().text()).isEqualTo("b");
    }

    @Test
    void aSelectorReadsEachMessageOnceAndStillSeesWhatArrivesAheadOfIt() {
        IntStream.range(0, 100).forEach(i -> space.put("Q", Envelope.text("no").property("wanted", false)));
        QueueReader reader = space.session().openReader("Q", Match.selector("wanted"));
        assertThat(reader.get(Scope.AUTO_COMMIT, Duration.ZERO)).isEmpty();
        space.put("Q", Envelope.text("urgent").priority(99).property("wanted", true));
        int reads = space.disk().reads();

        assertThat(reader.get(Scope.AUTO_COMMIT, Duration.ZERO).orElseThrow().text())
                .isEqualTo("urgent");
        assertThat(reader.get(Scope.AUTO_COMMIT, Duration.ZERO)).isEmpty();

        assertThat(space.disk().reads() - reads).isLessThanOrEqualTo(2);
    }

    @Test
    void idsAreFoundWithoutReadingOtherMessages() {
        var ids = IntStream.range(0, 300)
                .mapToObj(i -> space.put("Q", Envelope.text("m" + i).correlationId("c" + i))
                        .id())
                .toList();
        int reads = space.disk().reads();

        assertThat(List.of(
                        Match.messageId(ids.get(290)),
                        Match.correlationId("c291"),
                        Match.selector("JMSCorrelationID = 'c292'"),
                        Match.selector("JMSMessageID = '" + ids.get(293) + "'")))
                .map(match -> space.session().openReader("Q", match).get(Scope.AUTO_COMMIT, Duration.ZERO))
                .map(found -> found.orElseThrow().text())
                .containsExactly("m290", "m291", "m292", "m293");

        assertThat(space.disk().reads() - reads).isLessThanOrEqualTo(8);
    }

    @Test
    void aTemporaryQueueEndsWithItsSessionWhateverIsUnderWay() throws Exception {
        SpaceSession owner = space.session();
        String name = owner.administer(new Command.CreateTemporaryQueue())
                .definition()
                .name();
        space.put(name, "held");
        space.put(name, Envelope.text("delayed").availableAfter(MINUTE));
        Link user = space.link();
        user.begin();
        assertThat(SimulatedSpace.get(user, name)).isPresent();
        user.put(name, Envelope.text("uncommitted"));
        user.put("Q", Envelope.text("lasting"));
        QueueReader reader = space.session().openReader(name, Match.any());
        var wait = Background.blocked(() -> reader.get(Scope.AUTO_COMMIT, QueueReader.FOREVER));
        assertRefused(Reason.QUEUE_IN_USE, () -> owner.administer(new Command.DeleteTemporaryQueue(name)));

        owner.close();

        assertRefused(Reason.UNKNOWN_QUEUE, wait::result);
        user.commit();
        assertRefused(Reason.UNKNOWN_QUEUE, () -> space.put(name, "too late"));
        assertThat(space.engine().state.messages()).isOne();
        assertThat(space.engine().state.bodies().size())
                .isEqualTo(space.engine().state.entries().size());
        space.checkpointAndRestart();
        assertThat(space.available("Q")).containsExactly("lasting");
    }
}
