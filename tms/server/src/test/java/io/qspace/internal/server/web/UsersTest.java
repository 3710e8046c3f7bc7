package io.qspace.internal.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.port.Caller;
import io.qspace.internal.server.web.Site.Way;
import io.qspace.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Signing in, and the rights that follow. */
class UsersTest {
    private static final String LOCAL_CHECK =
            "ALTER AUTHINFO(SYSTEM.DEFAULT.AUTHINFO.IDPWOS) AUTHTYPE(IDPWOS) CHCKLOCL(%s)";

    @TempDir
    Path temp;

    @ParameterizedTest
    @EnumSource
    void aUserSeesAndChangesOnlyWhatTheSpaceAllows(Way way) {
        try (Site site = new Site(temp, "BANK")) {
            Client anyone = site.serve(way);
            site.mqsc("DEFINE QLOCAL(PAY.IN)\nDEFINE QLOCAL(VAULT)");
            site.put("PAY.IN", "10 EUR");
            assertThat(anyone.get("/api/space").expect(200)).contains("VAULT");

            site.mqsc("""
                    DEFINE USER('viewer') PASSWORD('secret')
                    SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('viewer') AUTHADD(CONNECT,DSP)
                    SET AUTHREC PROFILE('PAY.**') OBJTYPE(QUEUE) PRINCIPAL('viewer') AUTHADD(DSP)
                    """);
            anyone.get("/api/space").expect(401);
            anyone.post("/api/pause", "queue=PAY.IN&confirmed=yes").expect(401);
            anyone.with("Authorization", "Bearer made-up").get("/api/space").expect(401);
            assertThat(anyone.get("/metrics").headers()).contains(" 401 ", "Basic realm");
            anyone.get("/health/ready").expect(200);

            Client viewer = anyone.signedIn("viewer", "secret");
            assertThat(viewer.get("/api/space").expect(200)).contains("PAY.IN").doesNotContain("VAULT");
            viewer.get("/api/history?queue=VAULT").expect(404);
            Client scraper = anyone.scrapingAs("viewer", "secret");
            assertThat(scraper.get("/metrics").expect(200)).contains("PAY.IN").doesNotContain("VAULT");
            scraper.get("/api/space").expect(401);
            assertThat(viewer.get("/api/messages?queue=PAY.IN").expect(403)).contains("BROWSE");
            viewer.get("/api/explanation?queue=PAY.IN").expect(403);
            viewer.post("/api/pause", "queue=PAY.IN&confirmed=yes").expect(403);
            viewer.post("/api/commit", "branch=1:01:&confirmed=yes").expect(403);

            site.mqsc("SET AUTHREC PROFILE('PAY.**') OBJTYPE(QUEUE) PRINCIPAL('viewer') AUTHADD(BROWSE,CHG)");
            assertThat(viewer.get("/api/messages?queue=PAY.IN").expect(200)).contains("10 EUR");
            viewer.post("/api/pause", "queue=PAY.IN&confirmed=yes").expect(200);
            assertThat(site.audit()).last().asString().startsWith("viewer: ");

            viewer.post("/api/sign-out", "").expect(200);
            viewer.get("/api/space").expect(401);
            Client again = anyone.signedIn("viewer", "secret");
            site.mqsc("DELETE USER('viewer')");
            again.get("/api/space").expect(401);
            anyone.get("/api/space").expect(401);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPasswordIsCheckedWhateverTheSpaceAsksOfThoseWithItsFiles(Way way) {
        try (Site site = new Site(temp, "BANK")) {
            site.mqsc("DEFINE USER('ops') PASSWORD('secret') GROUPS('mqm')");
            Client anyone = site.serve(way, "queues.example").with("Host", "queues.example:443");

            site.mqsc(LOCAL_CHECK, "NONE");
            anyone.post("/api/sign-in", "user=ops&password=wrong").expect(401);
            anyone.with("Authorization", "Basic !").get("/metrics").expect(401);

            site.mqsc(LOCAL_CHECK, "REQUIRED");
            anyone.get("/api/space").expect(401);
            anyone.get("/health/ready").expect(200);
            anyone.signedIn("ops", "secret").get("/api/space").expect(200);

            site.mqsc(LOCAL_CHECK + "\nDELETE USER('ops')", "OPTIONAL");
            anyone.get("/api/space").expect(401);
            anyone.scrapingAs("ops", "").get("/metrics").expect(401);
        }
    }

    @Test
    void aSignInEndsWhenItIsIdleOrOldOrCrowdedOut() {
        TestClock clock = new TestClock();
        SignIns signIns = new SignIns(clock);
        Caller ops = Caller.proving("ops", "secret");
        String idle = signIns.add(ops);
        String busy = signIns.add(ops);
        for (int i = 0; i < SignIns.LONGEST.dividedBy(SignIns.LONGEST_IDLE); i++) {
            clock.advance(SignIns.LONGEST_IDLE);
            assertThat(signIns.find(busy)).contains(ops);
        }
        assertThat(signIns.find(idle)).isEmpty();
        clock.advance(Duration.ofSeconds(1));
        assertThat(signIns.find(busy)).isEmpty();

        String other = signIns.add(Caller.proving("viewer", "secret"));
        List<String> many = Stream.generate(() -> signIns.add(ops))
                .limit(SignIns.MOST_FOR_A_USER + 1)
                .toList();
        assertThat(signIns.find(many.get(0))).isEmpty();
        assertThat(signIns.find(many.get(1))).isPresent();
        assertThat(signIns.find(other)).isPresent();
    }
}
