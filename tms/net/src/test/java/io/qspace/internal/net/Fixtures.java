package io.qspace.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

final class Fixtures {
    private Fixtures() {}

    static SpaceUrl url(Path directory, String... options) {
        return SpaceUrl.parse("qspace:file:" + directory + "?" + String.join("&", options));
    }

    /** Adds a message to queue Q, as a tool. */
    static void put(Path directory, String text) {
        try (Space space = Attach.open(url(directory, "autoCreate=true"));
                SpaceSession session = space.openSession()) {
            session.put("Q", Envelope.text(text), Scope.AUTO_COMMIT);
        }
    }

    static List<String> drain(Path directory) {
        try (Space space = Attach.open(url(directory));
                SpaceSession session = space.openSession()) {
            return drain(session);
        }
    }

    /** Takes what is available on queue Q. */
    static List<String> drain(SpaceSession session) {
        try (QueueReader reader = session.openReader("Q", Match.any())) {
            return Stream.generate(() -> reader.get(Scope.AUTO_COMMIT, Duration.ZERO))
                    .takeWhile(Optional::isPresent)
                    .flatMap(Optional::stream)
                    .map(Delivery::text)
                    .toList();
        }
    }

    static ConditionFactory eventually() {
        return Awaitility.await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofMinutes(1));
    }

    static String mqsc(Space space, String script) {
        return run(space, script, 0);
    }

    static String refused(Space space, String script) {
        return run(space, script, 10);
    }

    private static String run(Space space, String script, int exitCode) {
        try (SpaceSession session = space.openSession()) {
            Report report = Report.of(ScriptText.of(script), session);
            assertThat(report.exitCode()).as(report.text()).isEqualTo(exitCode);
            return report.text();
        }
    }
}
