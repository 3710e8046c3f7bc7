package io.qspace.internal.store;

import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.Refusals.assertXaError;
import static io.qspace.testing.SimulatedSpace.xid;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Explanation;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.se.QueueSpaceClient;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedDisk;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
    private final SimulatedSpace space = new SimulatedSpace("Q");

    @TempDir
    Path backup;

    private void backUp(Path directory) {
        space.session().administer(new Command.Backup(directory.toString()));
    }

    private SimulatedDisk restored(Path directory) throws IOException {
        SimulatedDisk target = new SimulatedDisk();
        Restore.restore(new LocalDisk(directory), space.environmentOn(target), "operator");
        return target.afterPowerCut(new Random(1));
    }

    @Test
    void aRestoredSpaceIsANewIncarnationThatKeepsItsIdsAndKeys() throws IOException {
        SpaceIdentity original = space.engine().identity();
        MessageId kept = space.put("Q", Envelope.text("kept").onlyOnce("key")).id();
        space.put("Q", Envelope.text("not persistent").nonPersistent());
        Link uncommitted = space.link();
        uncommitted.begin();
        uncommitted.put("Q", Envelope.text("not committed"));
        backUp(backup);
        space.losePowerAndRestart();
        MessageId afterBackup = space.put("Q", "too late").id();

        space.restartOn(restored(backup));

        assertThat(space.engine().identity().id()).isEqualTo(original.id());
        assertThat(space.engine().identity().incarnation()).isNotEqualTo(original.incarnation());
        assertThat(space.browse("Q")).map(Delivery::id).containsExactly(kept);
        assertThat(space.put("Q", Envelope.empty().onlyOnce("key")).id()).isEqualTo(kept);
        assertThat(space.put("Q", "new").id().toString())
                .doesNotStartWith(afterBackup.toString().substring(0, 35));
    }

    @Test
    void deliveryStaysPausedThroughRestartsUntilAnOperatorResumesIt() throws IOException {
        space.put("Q", "a");
        backUp(backup);
        space.restartOn(restored(backup));
        space.checkpointAndRestart();
        QueueReader reader = space.session().openReader("Q", Match.any());
        var waiting = Background.blocked(() -> reader.get(Scope.AUTO_COMMIT, QueueReader.FOREVER));
        Explanation why = space.session().administer(new ExplainCommand.ExplainQueue("Q", Optional.empty()));
        assertThat(why.findings()).map(Explanation.Finding::cause).startsWith(Explanation.Cause.DELIVERY_PAUSED);

        space.session().administer(new Command.ResumeDelivery());

        assertThat(waiting.result().orElseThrow().text()).isEqualTo("a");
        space.losePowerAndRestart();
        assertThat(space.session().administer(new Command.DescribeSpace()).deliveryPaused())
                .isFalse();
        assertThat(space.available(Command.AUDIT_QUEUE)).last().isEqualTo("Resumed delivery");
    }

    @Test
    void aSalvagedBackupIsPausedLikeARestoredOne() throws IOException {
        space.put("Q", "perhaps processed since");
        backUp(backup);
        SimulatedDisk target = new SimulatedDisk();

        Command.Findings findings = Salvage.salvage(new LocalDisk(backup), space.environmentOn(target), "operator");

        assertThat(findings.problems()).singleElement().asString().contains("qspace resume");
        space.restartOn(target);
        assertThat(space.get("Q")).isEmpty();
        assertThat(space.depth("Q")).isOne();
    }

    @Test
    void aRestoredBranchIsKeptFromItsCoordinator() throws Exception {
        Link link = space.link();
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        link.put("Q", Envelope.text("prepared"));
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("a"));
        backUp(backup);

        space.restartOn(restored(backup));

        XAResource coordinator = space.link().xaResource();
        assertThat(coordinator.recover(XAResource.TMSTARTRSCAN)).isEmpty();
        assertXaError(XAException.XAER_RMFAIL, () -> coordinator.rollback(xid("a")));
        space.session().administer(new Command.ForceOutcome(xid("a"), true));
        assertThat(space.available("Q")).containsExactly("prepared");
    }

    @Test
    void aBackupTakenAmidMovesAndReclaimHasEachMessageOnce() throws IOException {
        IntStream.range(0, 50).forEach(i -> space.put("Q", i + " ".repeat(500)));
        AtomicBoolean done = new AtomicBoolean();
        Link link = space.link();
        var mover = Background.run(() -> {
            int moves = 0;
            for (; !done.get(); moves++) {
                link.begin();
                link.put("Q", SimulatedSpace.get(link, "Q").orElseThrow().envelope());
                link.commit();
                space.engine().reclaim();
            }
            return moves;
        });

        for (int i = 0; i < 10; i++) {
            backUp(backup.resolve("copy" + i));
            assertThat(space.session().administer(new Command.Verify())).isEqualTo(new Command.Findings(50, List.of()));
        }
        done.set(true);

        assertThat(mover.result()).isPositive();
        for (int i = 0; i < 10; i++) {
            space.restartOn(restored(backup.resolve("copy" + i)));
            assertThat(space.available("Q")).hasSize(50).doesNotHaveDuplicates();
        }
    }

    @Test
    void aBackupCannotBeRunAndOverwritesNothing() throws IOException {
        backUp(backup.resolve("copy"));
        Files.writeString(backup.resolve("file"), "mine");

        assertRefused(Reason.UNKNOWN_SPACE, () -> QueueSpaceClient.open("qspace:file:" + backup.resolve("copy")))
                .hasMessageContaining("qspace restore");
        assertRefused(Reason.INVALID_ARGUMENT, () -> backUp(backup)).hasMessageContaining("is not empty");
        assertRefused(Reason.INVALID_ARGUMENT, () -> backUp(backup.resolve("file")));
        assertThat(backup.resolve("file")).hasContent("mine");
    }

    @Test
    void theAuditTrailCannotBeForgedOrDrainedAndOutlivesReclaim() throws IOException {
        assertRefused(Reason.PUT_INHIBITED, () -> space.put(Command.AUDIT_QUEUE, "forged"));
        assertRefused(Reason.GET_INHIBITED, () -> space.get(Command.AUDIT_QUEUE));

        for (int i = 0; i < 300; i++) {
            space.put("Q", Envelope.bytes(new byte[1000]));
            assertThat(space.get("Q")).isPresent();
            if (i % 100 == 0) {
                backUp(backup.resolve("copy" + i));
            }
            space.engine().reclaim();
        }
        space.losePowerAndRestart();

        assertThat(space.disk().list()).doesNotContain("0000000001.log");
        Delivery first = space.browse(Command.AUDIT_QUEUE).get(0);
        assertThat(first.text()).startsWith("Created queue Q");
        assertThat(first.sender()).isEqualTo("tester");
        assertThat(first.enqueuedAt()).isEqualTo(space.clock.instant());
        assertThat(space.depth(Command.AUDIT_QUEUE)).isEqualTo(4);
    }
}
