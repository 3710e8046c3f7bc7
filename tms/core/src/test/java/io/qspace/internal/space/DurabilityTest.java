package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.SEGMENT_BYTES;
import static io.qspace.testing.SimulatedSpace.xid;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.UnitId;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedDisk.Kind;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is synced and when, and how the disk is given back. */
class DurabilityTest {
    private final SimulatedSpace space = new SimulatedSpace("Q", "OLD");
    private final Link link = space.link();
    private final XAResource xa = link.xaResource();

    private int syncsOf(Executable work) throws Throwable {
        int before = space.disk().syncs();
        work.execute();
        return space.disk().syncs() - before;
    }

    private void branchWith(String name, Envelope... envelopes) throws Exception {
        xa.start(xid(name), TMNOFLAGS);
        Stream.of(envelopes).forEach(envelope -> link.put("Q", envelope));
        xa.end(xid(name), TMSUCCESS);
    }

    @Test
    void eachKindOfWorkCostsTheSyncsThatItNeedsAndNoMore() throws Throwable {
        Envelope message = Envelope.text("a");

        assertThat(syncsOf(() -> space.put("Q", message))).isOne();
        assertThat(syncsOf(() -> space.get("Q"))).isOne();
        assertThat(syncsOf(() -> space.put("Q", message.nonPersistent()))).isZero();
        assertThat(syncsOf(() -> space.get("Q"))).isZero();
        assertThat(syncsOf(() -> branchWith("one", message, message))).isZero();
        assertThat(syncsOf(() -> xa.commit(xid("one"), true))).isOne();
        branchWith("two", message);
        assertThat(syncsOf(() -> xa.prepare(xid("two")))).isOne();
        assertThat(syncsOf(() -> xa.commit(xid("two"), false))).isOne();
        branchWith("read-only");
        assertThat(syncsOf(() -> xa.prepare(xid("read-only")))).isZero();
        branchWith("undone", message);
        assertThat(syncsOf(() -> xa.rollback(xid("undone")))).isZero();
    }

    @Test
    void thoseWhoArriveDuringASyncShareTheNextAndNothingShowsBeforeIt() throws Throwable {
        List<Background<Receipt>> latecomers = new ArrayList<>();
        List<Long> depthsDuringSyncs = new ArrayList<>();
        space.disk().observe(operation -> {
            if (operation.kind() == Kind.SYNC) {
                depthsDuringSyncs.add(space.depth("OLD"));
                while (latecomers.size() < 15) {
                    latecomers.add(Background.blocked(() -> space.put("OLD", "late")));
                }
            }
        });

        int syncs = syncsOf(() -> {
            space.put("Q", "first");
            latecomers.forEach(Background::result);
        });

        assertThat(syncs).isEqualTo(2);
        assertThat(depthsDuringSyncs).containsExactly(0L, 0L);
        space.losePowerAndRestart();
        assertThat(space.depth("OLD")).isEqualTo(15);
    }

    @Test
    void theThreadThatSyncsForACrowdEndsWithTheSpace() throws Exception {
        List<Background<Receipt>> latecomers = new ArrayList<>();
        List<Thread> syncers = new ArrayList<>();
        space.disk().observe(operation -> {
            if (operation.kind() == Kind.SYNC) {
                syncers.add(Thread.currentThread());
                while (latecomers.size() < 2) {
                    latecomers.add(Background.blocked(() -> space.put("OLD", "late")));
                }
            }
        });
        space.put("Q", "first");
        latecomers.forEach(Background::result);

        space.engine().close();

        assertThat(syncers.get(1).getName()).isEqualTo("qspace-sync");
        assertThat(syncers.get(1).isAlive()).isFalse();
    }

    @Test
    void aBacklogOfTinyMessagesIsCheckpointedAsItGrows() throws Exception {
        byte[] earlier = {};
        for (int i = 1; i <= 8000; i++) {
            space.put("Q", "");
            if (i % 100 == 0) {
                space.engine().reclaim();
            }
            earlier = i == 1000 ? space.disk().contents("checkpoint") : earlier;
        }

        assertThat(space.disk().contents("checkpoint").length).isGreaterThan(2 * earlier.length);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16})
    void aWriteDoesNotWaitForASyncAndLeavesNoHoleIfTheNextFails(long seed) {
        space.put("OLD", "attempted");
        SpaceSession consumer = space.session();
        consumer.begin();
        QueueReader reader = consumer.openReader("OLD", Match.any());
        reader.get(Scope.LOCAL, Duration.ZERO);
        List<Background<?>> writes = new ArrayList<>();
        space.disk().observe(operation -> {
            if (operation.kind() == Kind.SYNC && writes.isEmpty()) {
                writes.add(Background.run(Executors.callable(() -> reader.attempt(false))));
                writes.get(0).result();
            }
        });
        space.put("Q", "first");
        space.disk().failNextSync(new Random(seed * 7919));
        assertRefused(Reason.OUTCOME_UNKNOWN, () -> space.put("OLD", "in doubt"));

        space.killAndRestart();
        space.put("Q", "second");
        space.losePowerAndRestart();

        assertThat(space.available("Q")).containsExactly("first", "second");
    }

    @Test
    void commitsGoOnWhileACheckpointIsWritten() throws Exception {
        List.of("a", "b", "c").forEach(text -> space.put("Q", text));
        List<String> taken = new ArrayList<>();
        space.disk().observe(operation -> {
            if (operation.name().startsWith("checkpoint") && taken.isEmpty()) {
                taken.add(Background.run(() -> space.get("Q"))
                        .result()
                        .orElseThrow()
                        .text());
                Background.run(() -> space.put("Q", "d")).result();
            }
        });

        space.checkpointAndRestart();

        assertThat(taken).containsExactly("a");
        assertThat(space.available("Q")).containsExactly("b", "c", "d");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void afterAFailedSyncNothingIsAcknowledgedUntilRecovery(int seed) {
        space.put("Q", "before");
        space.disk().failNextSync(new Random(seed));

        assertRefused(Reason.OUTCOME_UNKNOWN, () -> link.put("Q", Envelope.text("in doubt")));

        assertRefused(Reason.UNAVAILABLE, () -> link.put("Q", Envelope.text("refused")))
                .hasMessageContaining("Input/output error");
        assertThat(link.session().isUsable()).isFalse();
        space.killAndRestart();
        space.put("Q", "after");
        List<String> recovered = space.available("Q");
        space.losePowerAndRestart();
        assertThat(space.available("Q"))
                .isEqualTo(recovered)
                .startsWith("before")
                .endsWith("after");
    }

    @Test
    void anOldMessageAndAPreparedBranchDoNotPinTheDisk() throws Exception {
        space.put("OLD", "stuck");
        space.put("OLD", Envelope.text("stuck in memory").nonPersistent());
        xa.start(xid("in doubt"), TMNOFLAGS);
        link.put("OLD", Envelope.text("prepared"));
        xa.end(xid("in doubt"), TMSUCCESS);
        xa.prepare(xid("in doubt"));
        long mostUsed = 0;

        for (int i = 0; i < 4000; i++) {
            space.put("Q", Envelope.bytes(new byte[1000]));
            assertThat(space.get("Q")).isPresent();
            if (i % 100 == 0) {
                space.put("OLD", "straggler");
            }
            space.engine().reclaim();
            mostUsed = Math.max(mostUsed, space.disk().usedBytes());
        }

        assertThat(mostUsed).isLessThan(10L * SEGMENT_BYTES);
        assertThat(space.available("OLD")).startsWith("stuck", "stuck in memory");
        space.losePowerAndRestart();
        space.link().xaResource().commit(xid("in doubt"), false);
        assertThat(space.available("OLD"))
                .hasSize(42)
                .startsWith("stuck", "straggler")
                .endsWith("prepared");
    }

    @Test
    void aDrainedBacklogGivesItsDiskBack() throws Exception {
        IntStream.range(0, 500).forEach(i -> space.put("Q", Envelope.bytes(new byte[2000])));
        assertThat(space.disk().usedBytes()).isGreaterThan(60L * SEGMENT_BYTES);

        IntStream.range(0, 500).forEach(i -> assertThat(space.get("Q")).isPresent());
        space.engine().reclaim();

        // What remains is the audit trail's segment, the one being written, and the reserve.
        int current = space.engine().storage.log().end().segment();
        assertThat(space.engine().storage.segments().numbers().headSet(current)).containsExactly(1);
        assertThat(space.disk().usedBytes()).isLessThan(10L * SEGMENT_BYTES);
    }

    @Test
    void aUnitsOutcomeCanBeAskedForAcrossRestartsUntilItsWindowEnds() throws Exception {
        SpaceSession session = space.session();
        UnitId committed = session.begin();
        session.put("Q", Envelope.empty(), Scope.LOCAL);
        session.commit();
        UnitId undone = session.begin();
        session.rollback();
        UnitId cutShort = session.begin();
        session.put("Q", Envelope.empty(), Scope.LOCAL);
        List<UnitId> units = List.of(committed, undone, cutShort, new UnitId(Long.MAX_VALUE));
        assertThat(units)
                .map(session::outcome)
                .containsExactly(Outcome.COMMITTED, Outcome.ROLLED_BACK, Outcome.PENDING, Outcome.UNKNOWN);

        space.losePowerAndRestart();
        space.checkpointAndRestart();
        space.pass(Duration.ofMinutes(15));

        assertThat(units)
                .map(space.session()::outcome)
                .containsExactly(Outcome.COMMITTED, Outcome.ROLLED_BACK, Outcome.ROLLED_BACK, Outcome.UNKNOWN);
        space.pass(Duration.ofMillis(1));
        space.checkpointAndRestart();
        assertThat(space.session().outcome(committed)).isEqualTo(Outcome.UNKNOWN);
    }
}
