package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.internal.port.Command;
import io.qspace.testing.Replicas;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** An operator's day with the packaged program: a new disk for one member, a handover, and a rolling restart. */
class ReplicaIT {
    private static final int MESSAGE_BYTES = 1 << 20;

    /** Half as much again as a member's heap. */
    private static final int MESSAGES = 96;

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path temp;

    @Test
    @Tag("soak")
    void aMemberCatchesUpWithABacklogLargerThanItsHeapWhileTheSpaceServes() throws Exception {
        Shell shell = new Shell(temp);
        try (Replicas replicas =
                new Replicas(temp, System.getProperty("qspace.jar"), Replicas.SMALL, Optional.empty())) {
            String leader = replicas.awaitWhole();
            String emptied = Replicas.MEMBERS.get(Replicas.MEMBERS.indexOf(leader) == 0 ? 1 : 0);
            assertThat(shell.run("replica", replicas.directoryOf(emptied)).expect(0))
                    .containsPattern(emptied + " .* FOLLOWER");
            replicas.kill(emptied);
            assertThat(shell.pipe("text", "put", replicas.directoryOf(emptied), "Q")
                            .errors())
                    .contains("holds one member of a replicated space");
            Files.move(replicas.directoryOf(emptied), temp.resolve("old disk"));
            for (int i = 0; i < MESSAGES; i++) {
                replicas.send("BACKLOG", "k" + i, body(i));
            }

            int logged = replicas.log(emptied).length();
            replicas.start(emptied);
            List<String> meanwhile = new ArrayList<>();
            await().atMost(Duration.ofMinutes(2)).until(() -> {
                meanwhile.add("m" + meanwhile.size());
                replicas.send("LIVE", "k" + meanwhile.size(), meanwhile.get(meanwhile.size() - 1));
                return replicas.log(emptied).indexOf("has joined", logged) >= 0;
            });
            replicas.awaitWhole();
            assertThat(shell.run("replica", replicas.url(), "handover", emptied).expect(0))
                    .containsPattern(emptied + " .* LEADER");

            assertThat(replicas.texts("LIVE")).isEqualTo(meanwhile);
            assertThat(replicas.texts("BACKLOG").stream().map(String::hashCode))
                    .isEqualTo(IntStream.range(0, MESSAGES)
                            .mapToObj(i -> body(i).hashCode())
                            .toList());

            replicas.terminate(emptied);
            assertThat(replicas.log(emptied)).contains("Stopped").doesNotContain("SEVERE", "SLF4J");
            assertThat(replicas.administer(new Command.DescribeQueue("BACKLOG")).depth())
                    .isEqualTo(MESSAGES);
            assertThat(shell.run("verify", replicas.directoryOf(emptied).resolve("copy"))
                            .exitCode())
                    .isZero();
        }
    }

    @Test
    void aMistakeInTheOptionsIsNamed() {
        Shell shell = new Shell(temp);
        Path directory = temp.resolve("never made");
        Map<String, String> advice = Map.of(
                "--replica a", "needs both --replica ID and --peers",
                "--replica a --peers b=127.0.0.1:7001", "add a=HOST:PORT to --peers",
                "--replica a --peers a:7001", "'a:7001' is not a peer",
                "--replica a --peers a=127.0.0.1:7001,a=127.0.0.1:7002", "repeats an id or an address",
                "--replica a --peers a=127.0.0.1:7001 --tls-password-file x", "add --tls-keys",
                "--replica a --peers a=127.0.0.1:7001 --config x", "runs no services");
        advice.forEach((options, expected) -> assertThat(
                        shell.run(Stream.concat(Stream.of("serve", directory), Stream.of(options.split(" ")))
                                        .toArray())
                                .errors())
                .contains(expected));
        assertThat(directory).doesNotExist();

        shell.run("create", temp.resolve("single")).expect(0);
        assertThat(shell.run("replica", temp.resolve("single")).errors()).contains("not replicated");
    }

    private static String body(int number) {
        return number + "-".repeat(MESSAGE_BYTES);
    }
}
