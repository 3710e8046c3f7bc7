package io.qspace.internal.channel;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChannelExplanationTest {
    @TempDir
    Path temp;

    @Test
    void aChannelThatIsStoppedThenRetryingThenBlockedIsExplainedAndCuredAtEachStep() {
        try (Site a = new Site(temp, "A");
                Site b = new Site(temp, "B")) {
            b.mqsc("DEFINE QLOCAL(Q) MAXDEPTH(0)\nDEFINE CHANNEL(C) CHLTYPE(RCVR) MRRTY(999999) MRTMR(20)");
            a.mqsc("DEFINE QLOCAL(B) USAGE(XMITQ)\nDEFINE QREMOTE(FAR) RNAME(Q) RQMNAME(B)");
            a.mqsc("DEFINE CHANNEL(C) CHLTYPE(SDR) XMITQ(B) SHORTTMR(3600) CONNAME('%s')"
                    .formatted(b.endpoint().toConnectionName()));
            a.put("FAR", "one", "two");
            b.stop();

            apply(a, awaitFinding(a, Cause.CHANNEL_STOPPED));
            Finding retrying = awaitFinding(a, Cause.CHANNEL_RETRYING);
            assertThat(retrying.text())
                    .startsWith("2 messages are waiting for channel C")
                    .contains("next at", "Space B is down");

            b.restart();
            apply(a, retrying);
            assertThat(awaitFinding(a, Cause.CHANNEL_BLOCKED).text()).contains("Queue Q is full");

            b.mqsc("ALTER QLOCAL(Q) MAXDEPTH(9)");
            b.awaitTexts("Q", "one", "two");
            Site.soon().untilAsserted(() -> assertThat(findings(a)).isEmpty());
        }
    }

    private static void apply(Site site, Finding finding) {
        finding.remedies().forEach(remedy -> site.mqsc(remedy.input()));
    }

    private static Finding awaitFinding(Site site, Cause cause) {
        return Site.soon()
                .until(
                        () -> findings(site).stream()
                                .filter(each -> each.cause() == cause)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    private static List<Finding> findings(Site site) {
        return site.session
                .administer(new ExplainCommand.ExplainQueue("FAR", Optional.empty()))
                .findings();
    }
}
