package io.qspace.internal.security;

import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.mqsc.CommandServer;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandQueueRightsTest {
    private final Site site = Site.trustingNames("""
            DEFINE QLOCAL(REPLIES)
            DEFINE USER('ann') GROUPS('apps')
            DEFINE USER('bob') GROUPS('apps')
            SET AUTHREC PROFILE(SYSTEM.ADMIN.COMMAND.QUEUE) OBJTYPE(QUEUE) GROUP('apps') AUTHADD(PUT)
            SET AUTHREC PROFILE(REPLIES) OBJTYPE(QUEUE) GROUP('apps') AUTHADD(PUT)
            SET AUTHREC PROFILE('ANN.**') OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(CRT)
            """);

    @Test
    void aCommandRunsWithTheRightsThatItsSenderHasByThen() {
        send(site.as("ann"), "DEFINE QLOCAL(ANN.OWN)");
        send(site.as("ann"), "DEFINE QLOCAL(OTHER)");
        send(site.as("bob"), "DEFINE QLOCAL(OTHER)");
        send(site.space.session(), "DEFINE QLOCAL(OTHER)");
        site.ok("DELETE AUTHREC OBJTYPE(QMGR) PRINCIPAL('bob')");

        List<String> replies = replies(4);

        assertThat(replies.get(0)).contains("AMQ8006I");
        assertThat(replies.get(1)).contains("AMQ8135E", "ann lacks CRT");
        assertThat(replies.get(2)).contains("is not run", "bob lacks CONNECT");
        assertThat(replies.get(3)).contains("AMQ8006I");
    }

    private static void send(SpaceSession sender, String command) {
        sender.put(BuiltIns.COMMAND_QUEUE, Envelope.text(command).replyTo("REPLIES"), AUTO_COMMIT);
    }

    private List<String> replies(int count) {
        try (var unused = CommandServer.start(caller -> site.space.engine().openSession(caller, false, () -> {}));
                QueueReader reader = site.space.session().openReader("REPLIES", Match.any())) {
            return Stream.generate(() -> reader.get(AUTO_COMMIT, Duration.ofMinutes(1)))
                    .limit(count)
                    .map(reply -> reply.orElseThrow().text())
                    .toList();
        }
    }
}
