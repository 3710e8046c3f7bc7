package io.qspace.internal.server.web;

import static io.qspace.internal.server.web.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.Jvm;
import io.qspace.testing.Partitions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged program with {@code --http}. */
class ServeHttpIT {
    @TempDir
    Path temp;

    @Test
    void oneServerOwnsTheSpaceAndOneThatOnlyAttachesWaitsForIt() throws Exception {
        try (Jvm attached = serve("--attach")) {
            Client watcher = Client.of(attached);
            watcher.get("/health/ready").expect(503);
            assertThat(temp.resolve("BANK")).doesNotExist();

            try (Jvm owner = serve()) {
                assertThat(Client.of(owner).metrics()).containsEntry("qspace_in_doubt_branches{space='BANK'}", 0.0);
                assertThat(owner.output()).contains("Serving space BANK");
                watcher.get("/health/ready").expect(200);
                owner.terminate();
                assertThat(owner.output()).contains("Stopped");
            }
            watcher.get("/health/ready").expect(503);
        }
    }

    @Test
    void aMemberOfAReplicatedSpaceHasItsOwnPort() throws IOException {
        try (Jvm member = serve("--replica", "a", "--peers", "a=" + Partitions.freeAddress())) {
            Client scraper = Client.of(member);
            soon().untilAsserted(() ->
                    assertThat(scraper.metrics()).containsEntry("qspace_replica_leader{member='a',space='BANK'}", 1.0));
        }
    }

    private Jvm serve(Object... more) throws IOException {
        Stream<Object> usual = Stream.of("serve", temp.resolve("BANK"), "--http", 0);
        return Jvm.ofJar(
                temp,
                System.getProperty("qspace.jar"),
                Stream.concat(usual, Stream.of(more)).toArray());
    }
}
