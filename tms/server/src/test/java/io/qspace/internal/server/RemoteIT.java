package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.coordinator.Coordinator;
import io.qspace.coordinator.Forwarder;
import io.qspace.internal.port.Command;
import io.qspace.testing.FaultyProxy;
import io.qspace.testing.FaultyProxy.Moment;
import io.qspace.testing.Jvm;
import io.qspace.testing.Spaces;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged program serves a space to tools and to a coordinator in this process. */
class RemoteIT {
    private static final Pattern ADDRESS = Pattern.compile("at qspace://127\\.0\\.0\\.1:(\\d+)");

    @TempDir
    Path temp;

    @Test
    void theToolsTakeAUrl() throws Exception {
        Shell shell = new Shell(temp);
        try (Jvm server = serve()) {
            String url = "qspace://localhost:" + portOf(server);

            shell.pipe("DEFINE QLOCAL(ORDERS)", "mqsc", url).expect(0);
            shell.pipe("two lamps\none desk\n", "put", url, "ORDERS").expect(0);

            assertThat(shell.run("browse", url, "ORDERS").expect(0).lines()).containsExactly("two lamps", "one desk");
            assertThat(shell.run("get", url, "ORDERS").expect(0).lines()).containsExactly("two lamps");
            assertThat(shell.run("mqsc", "--dump", url).expect(0)).contains("ORDERS");
            assertThat(shell.run("audit", url).expect(0)).contains("ORDERS");
            assertThat(shell.run("backup", url, temp.resolve("backup")).expect(0))
                    .contains("1 message");
            shell.run("tx", url).expect(0);
            shell.run("resume", url).expect(0);
            assertThat(shell.run("verify", url).expect(0)).contains("No damage in " + url);

            server.terminate();
            assertThat(server.output()).contains("Stopped").doesNotContain("WARN", "SEVERE");
            assertThat(shell.run("get", url + "?user=app&password=s3cret", "ORDERS")
                            .errors())
                    .contains("Cannot reach")
                    .doesNotContain("s3cret");
        }
    }

    /** On a shared link, a cut of one of the two workers may stand for the other's too. */
    @ParameterizedTest
    @CsvSource({"1, 12", "8, 6"})
    void aForwarderMovesEachRequestOnceThroughCutLinksAndAKilledServer(int sharing, int cuts) throws Exception {
        List<String> orders =
                IntStream.range(0, 200).mapToObj(i -> "order " + i).toList();
        String depot = Spaces.url(temp.resolve("depot"));
        Jvm server = serve();
        try (FaultyProxy proxy = FaultyProxy.to(portOf(server))) {
            String bank = "qspace://" + proxy.endpoint() + "?autoCreate=true&sessionsPerConnection=" + sharing;
            Spaces.administer(
                    bank,
                    new Command.DefineQueue(
                            QueueDefinition.named("IN").maxDeliveries(100).retryDelays(Duration.ZERO)));
            Spaces.put(bank, "IN", orders.stream().map(Envelope::text).toList());
            for (Moment moment : Moment.values()) {
                List.of("Accept", "XaPrepare", "XaCommit").forEach(call -> proxy.cutAt(moment, call));
            }

            try (Coordinator coordinator = forwarding(bank, depot)) {
                await().atMost(Duration.ofMinutes(2)).until(() -> Spaces.depth(depot, "OUT") >= 50);
                server.close();
                server = serve();
                proxy.redirect(portOf(server));
                await().atMost(Duration.ofMinutes(2))
                        .until(() -> Spaces.depth(bank, "IN") == 0
                                && Spaces.inDoubt(bank).isEmpty()
                                && Spaces.inDoubt(depot).isEmpty());
            }

            assertThat(proxy.cuts()).isGreaterThanOrEqualTo(cuts);
            assertThat(Spaces.texts(depot, "OUT")).containsExactlyInAnyOrderElementsOf(orders);
        } finally {
            server.close();
        }
    }

    private Coordinator forwarding(String bank, String depot) {
        Coordinator coordinator = Coordinator.builder(temp.resolve("transactions"))
                .space("bank", bank)
                .space("depot", depot)
                .recoveryInterval(Duration.ofMillis(200))
                .start();
        Service ship = request -> {
            try (Queues queues = coordinator.space("depot").connect()) {
                queues.enqueue("OUT", request.envelope());
            }
            return Reply.success();
        };
        coordinator.forward("bank", Forwarder.of(ship).queue("IN").concurrency(2));
        return coordinator;
    }

    private Jvm serve() throws IOException {
        return Jvm.ofJar(temp, System.getProperty("qspace.jar"), "serve", temp.resolve("bank"), "--port", 0);
    }

    private static int portOf(Jvm server) throws IOException {
        server.awaitOutput("Serving space");
        Matcher address = ADDRESS.matcher(server.output());
        assertThat(address.find()).as(server.output()).isTrue();
        return Integer.parseInt(address.group(1));
    }
}
