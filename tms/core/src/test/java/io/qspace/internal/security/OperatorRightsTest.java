package io.qspace.internal.security;

import static io.qspace.internal.security.Site.assertDenied;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.ErrorQueues;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OperatorRightsTest {
    private final Site site = Site.trustingNames("""
            DEFINE QLOCAL(ERRORS)
            DEFINE QLOCAL(PAY) BOTHRESH(1) BOQNAME(ERRORS)
            """);
    private final SpaceSession ann = site.as("ann");

    @Test
    void lookingNeedsTheRightToBrowse() {
        List<Command<?>> looks = List.of(
                new ExplainCommand.ExplainQueue("PAY", Optional.empty()),
                new MessageCommand.ListFailures("PAY", Match.any()),
                new MessageCommand.ReadMessages("PAY", Match.any(), 0));
        looks.forEach(look -> assertDenied(() -> ann.administer(look)));

        site.grant("ann", "BROWSE", "PAY");

        looks.forEach(ann::administer);
        assertDenied(() -> ann.administer(new ExplainCommand.ExplainSpace()));
        assertDenied(() -> ann.administer(new ConsumerCommand.IntroduceConsumer("PAY", "someone", true)));
        assertThat(ErrorQueues.of(ann)).isEmpty();
    }

    @Test
    void aSearchFindsOnlyWhatItsUserMayBrowse() {
        site.space.put("PAY", Envelope.text("a").correlationId("X"));
        site.space.put("ERRORS", Envelope.text("b").correlationId("X"));
        site.grant("ann", "BROWSE", "PAY");

        assertThat(ann.administer(new MessageCommand.Locate(Match.correlationId("X")))
                        .sightings())
                .extracting(MessageCommand.Sighting::queue)
                .containsExactly("PAY");
    }

    @Test
    void aReplayAndItsDryRunNeedGetOnTheErrorQueueAndPutOnTheOrigin() {
        site.space.put("PAY", "a");
        site.space.failNext("PAY", "down");
        var replay = new MessageCommand.EditMessages(
                "ERRORS", MessageCommand.Selection.ALL, new MessageCommand.Replay(List.of("PAY")));

        assertDenied(() -> ann.administer(replay)).hasMessageContaining("GET");
        site.grant("ann", "GET", "ERRORS");
        assertDenied(() -> ann.administer(replay)).hasMessageContaining("PUT");
        assertDenied(() -> ann.administer(new MessageCommand.DryRun(replay)));
        site.grant("ann", "PUT", "PAY");

        assertThat(ann.administer(replay).messages()).isOne();
        assertThat(site.space.browse(Command.AUDIT_QUEUE))
                .last()
                .extracting(Delivery::sender)
                .isEqualTo("ann");
    }

    @Test
    void controlOfAChannelIsEnoughToStartItAndAListingHasOnlyWhatMayBeDisplayed() {
        site.ok("""
                DEFINE QLOCAL(EAST) USAGE(XMITQ)
                DEFINE CHANNEL(TO.EAST) CHLTYPE(SDR) XMITQ(EAST) CONNAME('127.0.0.1')
                DEFINE CHANNEL(FROM.EAST) CHLTYPE(RCVR)
                SET AUTHREC PROFILE(TO.EAST) OBJTYPE(CHANNEL) PRINCIPAL('ann') AUTHADD(CTRL)
                STOP CHANNEL(FROM.EAST)
                """);
        Site.ok(ann, "STOP CHANNEL(TO.EAST)\nSTART CHANNEL(TO.EAST)\nSTOP CHANNEL(TO.EAST)");
        assertDenied(() -> ann.administer(new ChannelCommand.InquireChannels("FROM.EAST")));

        site.ok("SET AUTHREC PROFILE('**') OBJTYPE(CHANNEL) PRINCIPAL('ann') AUTHADD(DSP)");

        assertThat(ann.administer(new ChannelCommand.InquireChannels("*")).channels())
                .extracting(ChannelStatus::channel)
                .containsExactly("FROM.EAST");
    }

    @Test
    void pausingNeedsTheRightToChangeAndImportingIsForAdministrators() {
        site.grant("ann", "GET,PUT", "PAY");
        assertDenied(() -> ann.administer(new ConsumerCommand.PauseConsumers("PAY")));
        assertDenied(() -> ann.administer(new ConsumerCommand.ResumeConsumers("PAY")));
        site.grant("ann", "CHG", "PAY");
        ann.administer(new ConsumerCommand.PauseConsumers("PAY"));

        assertThat(site.ok("DISPLAY QLOCAL(PAY) PAUSED")).contains("PAUSED(YES)");
        ann.begin();
        assertDenied(() -> ann.administer(new MessageCommand.ImportMessages("PAY", List.of())));
    }
}
