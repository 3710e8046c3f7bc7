package io.qspace.internal.space;

import static io.qspace.api.QueueDefinition.SPACE_ERROR_QUEUE;
import static io.qspace.testing.SimulatedSpace.xid;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.Measure.DoubtMeasures;
import io.qspace.internal.port.Measure.Flow;
import io.qspace.internal.port.Measure.Measures;
import io.qspace.internal.port.Measure.QueueMeasures;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;

class MeasureTest {
    private final SimulatedSpace space = new SimulatedSpace("Q", "OTHER");

    @Test
    void theOldestIsTheFirstEnqueuedAndNotTheFirstInOrder() {
        space.put("Q", Envelope.text("humble").priority(1));
        space.pass(ofSeconds(10));
        space.put("Q", Envelope.text("urgent").priority(100));
        space.put("Q", Envelope.text("humble too").priority(1));
        space.pass(ofSeconds(5));
        assertThat(of("Q").oldest()).isEqualTo(ofSeconds(15));

        space.losePowerAndRestart();
        space.get("Q");
        assertThat(of("Q").oldest()).isEqualTo(ofSeconds(15));
        space.get("Q");
        assertThat(of("Q").oldest()).isEqualTo(ofSeconds(5));
        space.get("Q");
        assertThat(of("Q").oldest()).isZero();
    }

    @Test
    void theSearchForTheOldestCrossesAnotherQueuesBacklog() {
        space.put("Q", "first");
        for (int i = 0; i < 2500; i++) {
            space.put("OTHER", Envelope.empty().nonPersistent());
        }
        space.pass(ofSeconds(7));
        space.put("Q", "second");
        space.get("Q");
        space.pass(ofSeconds(2));

        assertThat(of("Q").oldest()).isEqualTo(ofSeconds(2));
        assertThat(of("OTHER").oldest()).isEqualTo(ofSeconds(9));
    }

    @Test
    void aDelayedMessageAgesFromWhenItIsDue() {
        space.put("Q", Envelope.text("later").availableAfter(ofMinutes(60)));
        space.pass(ofMinutes(59));
        assertThat(of("Q").oldest()).isZero();

        space.pass(ofMinutes(3));
        assertThat(of("Q").oldest()).isEqualTo(ofMinutes(2));
    }

    @Test
    void aFailingMessageAgesThroughItsRetryAndIsCounted() {
        space.define(QueueDefinition.named("Q").maxDeliveries(2).retryDelays(ofSeconds(30)));
        space.put("Q", "poison");
        failOnce();
        space.pass(ofSeconds(20));
        assertThat(of("Q").oldest()).isEqualTo(ofSeconds(20));

        space.pass(ofSeconds(10));
        failOnce();
        assertThat(of("Q").flow()).isEqualTo(new Flow(1, 1, 1, 1));
        assertThat(of(SPACE_ERROR_QUEUE).flow()).isEqualTo(new Flow(1, 0, 0, 0));
        assertThat(of(SPACE_ERROR_QUEUE).oldest()).isEqualTo(ofSeconds(30));

        space.killAndRestart();
        assertThat(of("Q").flow()).as("a replay is no traffic").isEqualTo(new Flow(0, 0, 0, 0));
    }

    @Test
    void aBranchInDoubtAgesAndSoDoesTheMessageThatItHolds() throws XAException {
        space.put("Q", "held");
        space.pass(ofSeconds(1));
        SpaceSession session = space.session();
        session.xaStart(xid("a"), XAResource.TMNOFLAGS, ofMinutes(1));
        session.openReader("Q", Match.any()).get(Scope.BRANCH, Duration.ZERO);
        session.xaEnd(xid("a"), XAResource.TMSUCCESS);
        assertThat(of("Q").readers()).isOne();
        long syncs = measure().disk().syncs();
        session.xaPrepare(xid("a"));
        assertThat(measure().disk().syncs()).isEqualTo(syncs + 1);

        space.losePowerAndRestart();
        space.pass(ofSeconds(40));
        assertThat(measure().inDoubt()).isEqualTo(new DoubtMeasures(1, ofSeconds(40)));
        assertThat(of("Q").oldest()).isEqualTo(ofSeconds(41));

        space.session().xaCommit(xid("a"), false);
        assertThat(measure().inDoubt()).isEqualTo(new DoubtMeasures(0, Duration.ZERO));
    }

    private void failOnce() {
        try (SpaceSession session = space.session()) {
            session.begin();
            assertThat(session.openReader("Q", Match.any()).get(Scope.LOCAL, Duration.ZERO))
                    .isPresent();
            session.rollback();
        }
    }

    private Measures measure() {
        try (SpaceSession session = space.session()) {
            return session.administer(new Measure());
        }
    }

    private QueueMeasures of(String queue) {
        return measure().onlyFor(queue::equals).queues().get(0);
    }
}
