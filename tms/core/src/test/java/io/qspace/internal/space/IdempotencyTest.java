package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.xid;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.client.Link;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyTest {
    private static final Envelope ONCE = Envelope.text("pay").onlyOnce("key");

    private final SimulatedSpace space = new SimulatedSpace("Q", "OTHER");

    @Test
    void aKeyOutlivesItsMessageAndRestartsUntilItsWindowEnds() throws Exception {
        Receipt first = space.put("Q", ONCE);
        assertThat(space.get("Q").orElseThrow().envelope().idempotencyKey()).isEmpty();
        space.losePowerAndRestart();
        space.checkpointAndRestart();
        space.pass(Duration.ofHours(24).minusMillis(1));

        Receipt repeat = space.put("Q", ONCE);

        assertThat(first.isDuplicate()).isFalse();
        assertThat(repeat.isDuplicate()).isTrue();
        assertThat(repeat.id()).isEqualTo(first.id());
        assertThat(space.depth("Q")).isZero();
        space.clock.advance(Duration.ofMillis(1));
        assertThat(space.put("Q", ONCE).isDuplicate()).isFalse();
        space.pass(Duration.ofMillis(1));
        assertThat(space.put("Q", ONCE).isDuplicate()).isTrue();
    }

    @Test
    void eachQueueHasItsOwnKeysAndWindow() {
        space.define(QueueDefinition.named("OTHER").idempotencyWindow(Duration.ofSeconds(1)));
        space.put("Q", ONCE);
        assertThat(space.put("OTHER", ONCE).isDuplicate()).isFalse();

        space.pass(Duration.ofSeconds(1));

        assertThat(space.put("OTHER", ONCE).isDuplicate()).isFalse();
        assertThat(space.put("Q", ONCE).isDuplicate()).isTrue();
    }

    @Test
    void aRepeatIsHarmlessEvenWhenTheQueueIsFull() {
        space.define(QueueDefinition.named("Q").maxDepth(1));
        space.put("Q", ONCE);

        assertThat(space.put("Q", ONCE).isDuplicate()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRepeatWaitsForTheTransactionThatHoldsItsKey(boolean commit) {
        Link link = space.link();
        link.begin();
        link.put("Q", ONCE);
        assertThat(link.put("Q", ONCE).isDuplicate()).isTrue();
        var repeat = Background.blocked(() -> space.put("Q", ONCE));

        if (commit) {
            link.commit();
        } else {
            link.rollback();
        }

        assertThat(repeat.result().isDuplicate()).isEqualTo(commit);
        assertThat(space.available("Q")).containsExactly("pay");
    }

    @Test
    void aKeyInDoubtIsNeitherFreeNorARepeat() throws Exception {
        Link link = space.link();
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        link.put("Q", ONCE);
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("a"));
        space.losePowerAndRestart();

        assertRefused(Reason.KEY_IN_USE, () -> space.put("Q", ONCE));

        space.link().xaResource().commit(xid("a"), false);
        assertThat(space.put("Q", ONCE).isDuplicate()).isTrue();
    }
}
