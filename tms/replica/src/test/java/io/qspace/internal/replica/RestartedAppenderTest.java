package io.qspace.internal.replica;

import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.B;
import static io.qspace.internal.replica.Group.eventually;
import static io.qspace.internal.replica.Work.put;
import static io.qspace.internal.replica.Work.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.commons.support.ReflectionSupport.findMethod;
import static org.junit.platform.commons.support.ReflectionSupport.invokeMethod;

import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Background;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.leader.LeaderState;
import org.apache.ratis.server.leader.LogAppender;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartedAppenderTest {
    @Test
    void aFollowerThatNeedsNoSnapshotGetsEntriesAgainAfterItsAppenderFailed(@TempDir Path root) throws IOException {
        try (Group group = new Group(root, A, B).startAll();
                SpaceSession session = group.lead(B)) {
            for (int i = 0; i < 5; i++) {
                put(session, "BULK", Work.ofLength(Group.SEGMENT_BYTES / 4, i));
            }
            put(session, "Q", "before");
            RaftServer.Division leader = group.ratisOf(B);
            leader.getRaftLog()
                    .purge(leader.getRaftLog().getLastCommittedIndex())
                    .join();
            eventually().until(() -> leader.getRaftLog().getStartIndex() > 0);

            restartAppenders(leader);
            Background.run(Executors.callable(() -> put(session, "Q", "after"))).result();

            assertThat(texts(session, "Q")).containsExactly("before", "after");
        }
    }

    /** Does what Ratis does when an appender throws, which nothing outside it can bring about. */
    private static void restartAppenders(RaftServer.Division leader) {
        var state = (LeaderState) ((Optional<?>) ask(ask(leader, "getRole"), "getLeaderState")).orElseThrow();
        List<?> appenders = ((Stream<?>) ask(state, "getLogAppenders")).toList();
        assertThat(appenders).hasSize(1).allSatisfy(appender -> state.restart((LogAppender) appender));
    }

    private static Object ask(Object target, String getter) {
        return invokeMethod(findMethod(target.getClass(), getter).orElseThrow(), target);
    }
}
