package io.qspace.internal.server.web;

import static io.qspace.internal.server.web.Site.Way.OWNING;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.tls.KeyRepository;
import io.qspace.testing.Authority;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the server takes and refuses, on a space with no users. */
class RequestsTest {
    private static final String PAUSE = "queue=Q&confirmed=yes";

    @TempDir
    Path temp;

    private Site site;
    private Client page;

    @BeforeEach
    void serve() {
        site = new Site(temp, "BANK");
        site.mqsc("DEFINE QLOCAL(Q)");
        page = site.serve(OWNING);
    }

    @AfterEach
    void stop() {
        site.close();
    }

    @Test
    void aForeignHostGetsNothing() {
        for (String host :
                List.of("evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80", "192.0.2.1", "")) {
            for (String path : List.of("/", "/api/space", "/metrics", "/health/ready")) {
                assertThat(page.with("Host", host).get(path).expect(421)).contains("--http-host");
            }
        }
        page.without("Host").get("/").expect(421);
        for (String host : List.of("localhost:9", "LOCALHOST", "[::1]:8080", "127.0.0.1")) {
            page.with("Host", host).get("/").expect(200);
        }
    }

    @Test
    void aChangeIsMadeOnlyWhenTheConsolesOwnPageHasConfirmedIt() {
        List<String> before = site.audit();
        page.without(Origins.MARK).post("/api/pause", PAUSE).expect(403);
        page.with("Origin", "http://evil.example").post("/api/pause", PAUSE).expect(403);
        page.with("Origin", "http://127.0.0.1:1").post("/api/pause", PAUSE).expect(403);
        page.with("Origin", "null").post("/api/pause", PAUSE).expect(403);
        page.with("Sec-Fetch-Site", "same-site").post("/api/pause", PAUSE).expect(403);
        page.get("/api/pause?" + PAUSE).expect(404);
        page.post("/api/pause", "queue=Q").expect(400);
        Client.Answer preflight = page.send("OPTIONS", "/api/pause", "");
        preflight.expect(405);
        assertThat(preflight.headers()).doesNotContainIgnoringCase("Access-Control");
        assertThat(site.audit()).isEqualTo(before);

        page.with("Origin", "http://" + page.server().getAuthority())
                .post("/api/pause", PAUSE)
                .expect(200);
        assertThat(site.mqsc("DISPLAY QLOCAL(Q) PAUSED")).contains("PAUSED(YES)");
        assertThat(site.audit()).last().asString().startsWith("console: ").contains("Q");
    }

    @Test
    void badInputIsNamed() {
        assertThat(page.get("/api/messages?queue=NONE").expect(404)).contains("NONE");
        assertThat(page.get("/api/messages").expect(400)).contains("no queue");
        assertThat(page.get("/api/messages?queue=Q&selector=a+%3D").expect(400)).containsIgnoringCase("selector");
        assertThat(page.get("/api/messages?queue=Q&messageId=x").expect(400)).contains("'x'");
        assertThat(page.get("/api/messages?queue=Q&skip=-1").expect(400)).contains("0 to 99,999");
        assertThat(page.post("/api/commit", "branch=x&confirmed=yes").expect(400))
                .contains("no XID");
        assertThat(page.post("/api/commit", "branch=1:01:&confirmed=yes").expect(409))
                .contains("not prepared");
        assertThat(page.post("/api/forget", "branch=1:01:&confirmed=yes").expect(409))
                .contains("1:01:");
        assertThat(page.post("/api/pause", "queue=%zz").expect(400)).contains("broken escape");
        page.post("/api/pause", "x".repeat(128 * 1024 + 1)).expect(413);
        for (String path : List.of("/Routes.class", "/../index.html", "/%2e%2e/index.html", "/none.js")) {
            page.get(path).expect(404);
        }
    }

    @Test
    void browsingIsPagedAndCutsALongBody() {
        site.put("Q", Envelope.text("é".repeat(50_000)).property("account", Long.MAX_VALUE));
        IntStream.range(0, MessagePage.SIZE)
                .forEach(i -> site.put("Q", Envelope.text("m" + i).nonPersistent()));

        JsonObject first = page.get("/api/messages?queue=Q").json();
        JsonObject large = first.getAsJsonArray("messages").get(0).getAsJsonObject();
        assertThat(large.get("text").getAsString()).hasSize(MessagePage.LONGEST_BODY);
        assertThat(large.toString()).contains("\"size\":100000", "\"cut\":true", "\"account\":\"9223372036854775807\"");
        assertThat(first.get("more").getAsBoolean()).isTrue();
        assertThat(page.get("/api/messages?queue=Q&skip=20").expect(200))
                .contains("\"m19\"", "\"more\":false")
                .doesNotContain("\"m18\"");
    }

    @Test
    void withNoUserItIsNotOfferedToOtherMachines() {
        // The port is taken, so nothing could listen beyond loopback even if the rule were broken.
        Endpoint everywhere = new Endpoint("0.0.0.0", page.server().getPort());
        for (WebSettings settings : List.of(
                new WebSettings("DIR", everywhere, List.of(), Optional.empty()), Site.settings("queues.example"))) {
            assertRefused(Reason.INVALID_ARGUMENT, () -> WebServer.start(settings, site.sessions(OWNING)))
                    .hasMessageContaining("qspace user");
        }
    }

    @Test
    void aKeyRepositoryMakesItHttps() throws Exception {
        Authority authority = new Authority("CN=Bank CA");
        KeyRepository keys = KeyRepository.at(authority.repository(temp.resolve("keys"), "CN=console"), "", "");
        SSLContext trusting = SSLContext.getInstance("TLS");
        trusting.init(null, new TrustManager[] {keys.trustManager()}, null);

        WebSettings settings = new WebSettings("DIR", Site.ANY_PORT, List.of(), Optional.of(keys));
        try (WebServer server = WebServer.start(settings, site.sessions(OWNING))) {
            HttpRequest probe = HttpRequest.newBuilder(URI.create(server.url() + "health/ready"))
                    .build();
            var answer = HttpClient.newBuilder().sslContext(trusting).build().send(probe, BodyHandlers.ofString());
            assertThat(answer.body()).isEqualTo("ready\n");
            assertThat(answer.sslSession()).isPresent();
        }
    }
}
