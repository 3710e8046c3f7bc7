package io.qspace.internal.channel;

import static io.qspace.internal.port.ChannelStatus.State.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.net.Dial;
import io.qspace.internal.net.PeerLink;
import io.qspace.internal.net.Shield;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.Transit;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.Restore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the two ends of a channel make of each other when they meet again. */
class ResumptionTest extends TwoSites {
    /** Leaves a first batch as a link that is lost before its answer does. */
    private void putInDoubt(boolean landed, String... texts) {
        a.put(FAR, texts);
        Dock dock = a.session.dock();
        try (Dock.Loader loader = dock.openLoader(dock.channel("C"))) {
            List<Cargo> batch = loader.load(new Dock.Limits(50, 9999, Duration.ZERO, 9999), Duration.ZERO);
            dock.prepare(new ChannelPosition("C", b.session.identity(), texts.length, 42));
            if (landed) {
                ChannelPosition position = new ChannelPosition("C", a.session.identity(), texts.length, 42);
                b.session.dock().land(batch, Optional.of(position), Dock.DeadLetters.ALL, b.session);
            }
        }
    }

    private void recreateReceiver() {
        b.stop();
        b.startIn(temp.resolve("another B"));
        b.mqsc("DEFINE QLOCAL(Q)\nDEFINE CHANNEL(C) CHLTYPE(RCVR)");
    }

    private Path restored(Path backup) throws IOException {
        Path target = Files.createDirectories(temp.resolve("restored"));
        Restore.restore(new LocalDisk(backup), Environment.on(new LocalDisk(target)), "operator");
        return target;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBatchInDoubtIsSettledUnaided(boolean landed) {
        define("", "");
        putInDoubt(landed, "1", "2");
        a.put(FAR, "3");
        a.restart();

        a.mqsc("START CHANNEL(C)");

        a.awaitStatus("C", status -> status.progress().sequence() == 3);
        assertThat(b.texts("Q")).containsExactly("1", "2", "3");
    }

    @Test
    void noOtherChannelOvertakesABatchInDoubt() {
        define("", "");
        putInDoubt(false, "1", "2");
        a.put(FAR, "3");
        b.mqsc("DEFINE CHANNEL(SPARE) CHLTYPE(RCVR)");

        a.mqsc("DEFINE CHANNEL(SPARE) CHLTYPE(SDR) XMITQ(B)" + b.called() + "\nSTART CHANNEL(SPARE)");

        a.awaitError("SPARE", "RESOLVE CHANNEL(C)");
        a.mqsc("RESOLVE CHANNEL(C) ACTION(BACKOUT)");
        b.awaitTexts("Q", "1", "2", "3");
    }

    /** The earlier link is left up, as it is when its hanging up has yet to take effect. */
    @Test
    void aBatchCannotLandFromAnEarlierConnectionOnceItsSenderHasBeenToldThatItDidNot() {
        define("", "");
        Dock dock = b.session.dock();
        Reception reception = new Reception(dock, b.session.identity(), () -> {}, () -> new Meter("C", meter -> {}));
        AtomicBoolean hungUp = new AtomicBoolean();
        Receiver.Visitor sender = new Receiver.Visitor(a.session.identity(), "", b.session, () -> hungUp.set(true));
        Receiver earlier = reception.admit(dock.channel("C"), sender);
        earlier.answer(new Request.Resume(Optional.empty(), Optional.empty(), false));

        ChannelPosition inDoubt = new ChannelPosition("C", b.session.identity(), 1, 42);
        Answer told = reception
                .admit(dock.channel("C"), sender)
                .answer(new Request.Resume(Optional.empty(), Optional.of(inDoubt), false));
        Answer late = earlier.answer(batchAfter(0));

        assertThat(told)
                .isInstanceOfSatisfying(
                        Answer.Resumed.class,
                        resumed -> assertThat(resumed.landed()).isFalse());
        assertThat(late).isInstanceOf(Answer.Refused.class);
        assertThat(hungUp).isTrue();
        assertThat(b.texts("Q")).isEmpty();
    }

    @Test
    void aBatchThatDoesNotFollowTheLastIsRefused() throws IOException {
        define("", "");
        Dial dial = new Dial(b.endpoint(), "", Optional.empty(), "C", Optional.of("A"), Duration.ZERO, Shield.NONE);
        try (PeerLink link = PeerLink.dial(dial)) {
            link.call(new ChannelCall.Hello(ChannelType.SDR, a.session.identity()));
            link.call(new ChannelCall.Push(new Request.Resume(Optional.empty(), Optional.empty(), false)));

            assertThat(link.call(new ChannelCall.Push(batchAfter(0)))).isInstanceOf(Answer.Granted.class);
            assertThat(link.call(new ChannelCall.Push(batchAfter(0)))).isInstanceOf(Answer.Refused.class);
        }
        assertThat(b.texts("Q")).containsExactly("m");
    }

    private static Request batchAfter(long batch) {
        Delivery message = Delivery.of("B", Envelope.text("m"));
        return new Request.Batch(batch, 42, List.of(new Cargo(message, Transit.to("B", "Q"))));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReceiverThatHasGoneBackInTimeIsNoticed(boolean byRestore) throws IOException {
        start("", "");
        cross("1");
        Path copy = b.copyTo(temp.resolve("copy"));
        cross("2", "3");

        b.stop();
        b.startIn(byRestore ? restored(copy) : copy);

        assertThat(a.awaitError("C", "Messages 2 to 3 are lost"))
                .contains(byRestore ? "B was restored from a backup" : "B was put back from an older copy")
                .endsWith("run RESET CHANNEL(C) and START CHANNEL(C) on A");
        b.awaitError("C", "Messages 2 to 3 are lost");
        a.mqsc("RESET CHANNEL(C) SEQNUM(100)\nSTART CHANNEL(C)");
        cross("4");
        assertThat(b.texts("Q")).containsExactly("1", "4");
        assertThat(b.statuses("C").get(0).progress().sequence()).isEqualTo(100);
    }

    @Test
    void aSenderThatHasGoneBackInTimeSendsNothingAgain() throws IOException {
        define("", "");
        a.put(FAR, "1", "2");
        Path copy = a.copyTo(temp.resolve("copy"));
        a.mqsc("START CHANNEL(C)");
        b.awaitTexts("Q", "1", "2");

        a.stop();
        a.startIn(copy);
        a.mqsc("START CHANNEL(C)");

        a.awaitError("C", "Messages 1 to 2 could be doubled");
        a.mqsc("STOP CHANNEL(C)");
        assertThat(List.of(a.take("B"), a.take("B"))).map(Delivery::text).containsExactly("1", "2");
        a.mqsc("RESET CHANNEL(C)\nSTART CHANNEL(C)");
        cross("3");
        assertThat(b.texts("Q")).containsExactly("1", "2", "3");
    }

    @Test
    void twoHistoriesOfOneLengthAreToldApart() throws IOException {
        start("", "");
        Path sender = a.copyTo(temp.resolve("copy of A"));
        Path receiver = b.copyTo(temp.resolve("copy of B"));
        cross("first history");
        a.stop();
        b.stop();
        b.startIn(receiver);
        a.startIn(sender);
        cross("second history");

        b.stop();
        b.startIn(temp.resolve("B"));

        a.awaitError("C", "both counted 1 messages on channel C, but not the same ones");
    }

    @Test
    void aRestoredPeerThatHasMissedNothingIsNoObstacle() throws IOException {
        start("", "");
        cross("1");
        Path copy = b.copyTo(temp.resolve("copy"));
        b.stop();
        b.startIn(restored(copy));
        b.session.administer(new Command.ResumeDelivery());

        cross("2");

        assertThat(b.texts("Q")).containsExactly("1", "2");
    }

    @Test
    void aBatchInDoubtWithAPeerThatWasRestoredSinceIsNotSentAgainUnasked() throws IOException {
        define("", "");
        Path copy = b.copyTo(temp.resolve("copy"));
        putInDoubt(true, "1");
        b.stop();
        b.startIn(restored(copy));

        a.mqsc("START CHANNEL(C)");

        assertThat(a.awaitError("C", "may have received and processed")).contains("Messages 1 to 1 are in doubt");
        assertThat(b.texts("Q")).isEmpty();
    }

    @Test
    void anEndThatIsDeletedAndDefinedAgainKeepsItsPosition() {
        start("", "");
        cross("1");

        b.mqsc("DELETE CHANNEL(C)\nDEFINE CHANNEL(C) CHLTYPE(RCVR)");

        cross("2");
        assertThat(b.statuses("C").get(0).progress().sequence()).isEqualTo(2);
    }

    @Test
    void aRecreatedReceiverCanBeResetToWhereItsSenderIs() {
        start("", "");
        cross("1", "2");

        recreateReceiver();
        a.awaitError("C", "Space B was created anew");
        b.mqsc("RESET CHANNEL(C) SEQNUM(9)");
        a.awaitError("C", "reset it to SEQNUM(3)");
        b.mqsc("RESET CHANNEL(C) SEQNUM(3)");

        cross("3");
        assertThat(b.texts("Q")).containsExactly("3");
    }

    @Test
    void aRecreatedSenderIsNoticed() {
        start("", "");
        cross("1");
        a.stop();
        a.startIn(temp.resolve("another A"));
        a.mqsc("DEFINE QLOCAL(B) USAGE(XMITQ)\nDEFINE CHANNEL(C) CHLTYPE(SDR) XMITQ(B)" + b.called());
        a.mqsc("START CHANNEL(C)");

        assertThat(a.awaitError("C", "Space A was created anew")).contains("not yet sent are lost");
        a.mqsc("RESET CHANNEL(C)");

        cross("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"COMMIT", "BACKOUT"})
    void aBatchInDoubtWithAPeerThatIsGoneWaitsForTheOperator(String action) {
        define("", "");
        putInDoubt(true, "1", "2");
        recreateReceiver();
        a.mqsc("RESET CHANNEL(C)\nSTART CHANNEL(C)");

        assertThat(a.awaitError("C", "Messages 1 to 2 are in doubt")).contains("could double", "could lose");
        a.mqsc("RESOLVE CHANNEL(C) ACTION(" + action + ")");

        cross("3");
        assertThat(b.texts("Q")).isEqualTo(action.equals("COMMIT") ? List.of("3") : List.of("1", "2", "3"));
        a.awaitState("C", RUNNING);
        assertThat(a.refused("RESOLVE CHANNEL(C) ACTION(COMMIT)")).contains("settles its own batches");
    }

    @Test
    void aBatchInDoubtIsNotSentToAnotherSpace() {
        define("", "");
        putInDoubt(false, "1");
        try (Site c = new Site(temp, "C")) {
            c.mqsc("DEFINE CHANNEL(C) CHLTYPE(RCVR)");
            a.mqsc("ALTER CHANNEL(C)" + c.called() + "\nSTART CHANNEL(C)");

            Site.soon()
                    .until(() -> a.statuses("C").stream()
                            .anyMatch(status ->
                                    status.lastError().contains("in doubt with space B, and now leads to C")));
            a.mqsc("STOP CHANNEL(C)");
        }
    }
}
