package io.qspace.internal.replica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/** What the tests do with a session. */
final class Work {
    private Work() {}

    static String mqsc(SpaceSession session, String script) {
        Report report = Report.of(ScriptText.of(script), session);
        assertThat(report.exitCode()).as(report.text()).isZero();
        return report.text();
    }

    static void put(SpaceSession session, String queue, String... texts) {
        Stream.of(texts).forEach(text -> session.put(queue, Envelope.text(text), Scope.AUTO_COMMIT));
    }

    static Delivery get(SpaceSession session, String queue, Scope scope) {
        try (QueueReader reader = session.openReader(queue, Match.any())) {
            return reader.get(scope, Duration.ofSeconds(30)).orElseThrow();
        }
    }

    static List<String> texts(SpaceSession session, String queue) {
        try (QueueReader browser = session.openBrowser(queue, Match.any())) {
            return Stream.generate(browser::browse)
                    .takeWhile(Optional::isPresent)
                    .map(message -> message.orElseThrow().text())
                    .toList();
        }
    }

    /** Returns a branch that has done its work and been ended. */
    static BranchId branch(SpaceSession session, String name, Runnable work) throws XAException {
        BranchId branch = new BranchId(1, name.getBytes(UTF_8), new byte[] {1});
        session.xaStart(branch, XAResource.TMNOFLAGS, Duration.ofMinutes(5));
        work.run();
        session.xaEnd(branch, XAResource.TMSUCCESS);
        return branch;
    }

    static String ofLength(int length, Object label) {
        return label + "-".repeat(length - label.toString().length());
    }
}
