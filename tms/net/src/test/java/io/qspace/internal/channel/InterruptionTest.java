package io.qspace.internal.channel;

import static io.qspace.internal.port.ChannelStatus.State.RUNNING;
import static io.qspace.internal.port.ChannelStatus.State.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.FaultyProxy;
import io.qspace.testing.FaultyProxy.Direction;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Channels that are stopped in full flow, or whose links fail. */
class InterruptionTest extends TwoSites {
    private FaultyProxy proxy;

    @BeforeEach
    void openProxy() {
        proxy = FaultyProxy.to(b.endpoint().port());
    }

    @AfterEach
    void closeProxy() {
        proxy.close();
    }

    private void startThroughProxy(String sender) {
        define(sender, "");
        a.mqsc("ALTER CHANNEL(C)" + Site.calledAt(proxy.endpoint()) + "\nSTART CHANNEL(C)");
        cross("1");
    }

    @ParameterizedTest
    @CsvSource({"SDR, RCVR, A", "SDR, RCVR, B", "SVR, RQSTR, A", "SVR, RQSTR, B"})
    void stoppingABusyChannelLeavesNothingInDoubt(String sending, String receiving, String stoppedOn) {
        boolean pulled = sending.equals("SVR");
        a.mqsc("DEFINE CHANNEL(C) BATCHSZ(1) XMITQ(B) CHLTYPE(" + sending + ")" + (pulled ? "" : b.called()));
        b.mqsc("DEFINE CHANNEL(C) CHLTYPE(" + receiving + ")" + (pulled ? a.called() : ""));
        String[] texts = IntStream.range(0, 2000).mapToObj(String::valueOf).toArray(String[]::new);
        a.put(FAR, texts);
        (pulled ? b : a).mqsc("START CHANNEL(C)");
        a.awaitStatus("C", status -> status.traffic().messages() > 0);

        (stoppedOn.equals("A") ? a : b).mqsc("STOP CHANNEL(C)");

        Site.soon()
                .untilAsserted(() -> assertThat(Stream.concat(b.texts("Q").stream(), a.texts("B").stream())
                                .toList())
                        .isEqualTo(List.of(texts)));
        a.awaitStatus(
                "C", status -> status.state() != RUNNING && status.progress().inDoubt() == 0);
    }

    @Test
    void aForcedStopDoesNotWaitForASilentPeerAndItsBatchIsSettledLater() {
        startThroughProxy("");
        proxy.stall(Direction.TO_CLIENT);
        a.put(FAR, "2", "3");
        b.awaitTexts("Q", "1", "2", "3");

        a.mqsc("STOP CHANNEL(C) MODE(FORCE)");

        a.awaitState("C", STOPPED);
        assertThat(a.mqsc("DISPLAY CHSTATUS(C) ALL"))
                .contains("RQMNAME(B)", "INDOUBT(YES)", "CURMSGS(2)", "LSTSEQNO(1)", "CURSEQNO(3)");
        assertThat(a.refused("DELETE CHANNEL(C)")).contains("has a batch in doubt");
        proxy.heal();
        a.mqsc("START CHANNEL(C)");
        cross("4");
        assertThat(b.texts("Q")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void heartbeatsEndASilentLinkAtBothEnds() {
        startThroughProxy("HBINT(1)");

        proxy.stall(Direction.values());
        a.put(FAR, "2");

        a.awaitError("C", "No link to " + proxy.endpoint().toConnectionName());
        b.awaitError("C", "Lost the link to space A");
        proxy.heal();
        b.awaitTexts("Q", "1", "2");
    }

    @Test
    void aChannelTriesEachOfItsAddresses() {
        proxy.refuse();
        define("", "");

        a.mqsc("ALTER CHANNEL(C) CONNAME('%s,%s')\nSTART CHANNEL(C)"
                .formatted(proxy.endpoint().toConnectionName(), b.endpoint().toConnectionName()));

        cross("1");
        assertThat(a.awaitState("C", RUNNING).address()).isEqualTo(b.endpoint().toConnectionName());
    }
}
