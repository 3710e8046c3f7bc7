package io.qspace.internal.replica;

import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.B;
import static io.qspace.internal.replica.Work.put;
import static io.qspace.internal.replica.Work.texts;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Background;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostAcknowledgementTest {
    private static final String TEXT = "stored, and the leader not told";

    @Test
    void aCommitEndsThoughTheFollowerThatItNeedsHasItsAnswerLost(@TempDir Path root) throws IOException {
        try (Group group = new Group(root, A, B).startAll()) {
            try (SpaceSession session = group.lead(B)) {
                put(session, "Q", "before");
                group.network.loseAnswerTo(TEXT);

                Background.run(Executors.callable(() -> put(session, "Q", TEXT)))
                        .result();
            } catch (QSpaceException deposed) {
                // On a slow machine the silence may cost it the lead.
                assertThat(deposed.reason()).isEqualTo(Reason.OUTCOME_UNKNOWN);
            }

            assertThat(group.network.hasLostThatAnswer()).isTrue();
            try (SpaceSession session = group.session()) {
                assertThat(texts(session, "Q")).containsExactly("before", TEXT);
            }
        }
    }
}
