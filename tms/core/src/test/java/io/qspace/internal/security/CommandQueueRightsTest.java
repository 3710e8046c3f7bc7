package io.qspace.internal.security;

import static io.qspace.internal.port.Scope.AUTO_COMMIT;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.mqsc.CommandServer;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Transit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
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

    @Test
    void aCommandThatAChannelCouldNotVouchForIsNotRunByAReplay() {
        site.ok("DEFINE CHANNEL(EAST.TEST) CHLTYPE(RCVR) MCAUSER('ann')");
        SpaceSession east = site.call().ofSpace("EAST").on("EAST.TEST").open();
        SpaceSession owner = site.space.session();
        site.space.put(
                "REPLIES", Envelope.text("ALTER USER('ann') GROUPS('mqm')").replyTo("REPLIES"));
        Cargo command = new Cargo(site.space.get("REPLIES").orElseThrow(), Transit.to("TEST", BuiltIns.COMMAND_QUEUE));
        owner.dock().land(List.of(command), Optional.empty(), Dock.DeadLetters.ALL, east);

        var replay = new MessageCommand.Replay(site.space.browse(BuiltIns.ERROR_QUEUE).stream()
                .map(letter -> letter.failure().orElseThrow().origin())
                .toList());
        assertThat(owner.administer(new MessageCommand.EditMessages(
                                BuiltIns.ERROR_QUEUE, MessageCommand.Selection.ALL, replay))
                        .messages())
                .isOne();

        assertThat(replies(1).get(0)).contains("has been a dead letter");
        assertThat(site.ok("DISPLAY USER('ann') GROUPS")).doesNotContain("mqm");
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
