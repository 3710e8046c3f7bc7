package io.qspace.internal.server.web;

import static io.qspace.internal.server.web.Site.Way.ATTACHED;
import static io.qspace.internal.server.web.Site.Way.OWNING;
import static io.qspace.internal.server.web.Site.soon;
import static io.qspace.testing.SimulatedSpace.xid;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetersTest {
    private static final String OF_Q = "{queue='Q',role='application',space='BANK'}";
    private static final String OF_SPACE = "{space='BANK'}";

    @TempDir
    Path temp;

    @Test
    void theMetersFollowTheSpace() throws XAException, IOException {
        try (Site site = new Site(temp, "BANK")) {
            Client scraper = site.serve(ATTACHED);
            site.mqsc("DEFINE QLOCAL(Q) BOTHRESH(2) MAXDEPTH(40)");
            site.put("Q", "poison", "b", "c");
            site.fail("Q", "boom");
            site.fail("Q", "boom");
            double syncs = scraper.metrics().get("qspace_sync_seconds_count" + OF_SPACE);
            site.prepare(xid("a"), "Q", "d");

            soon().until(() -> scraper.metrics().get("qspace_in_doubt_oldest_age_seconds" + OF_SPACE) > 0);
            Map<String, Double> meters = scraper.metrics();
            assertThat(meters)
                    .contains(
                            entry("qspace_up", 1.0),
                            entry("qspace_queue_depth" + OF_Q, 2.0),
                            entry("qspace_queue_capacity" + OF_Q, 40.0),
                            entry("qspace_queue_arrived_total" + OF_Q, 3.0),
                            entry("qspace_queue_left_total" + OF_Q, 1.0),
                            entry("qspace_queue_retried_total" + OF_Q, 1.0),
                            entry("qspace_queue_parked_total" + OF_Q, 1.0),
                            entry("qspace_queue_depth{queue='SYSTEM.ERROR.QUEUE',role='error',space='BANK'}", 1.0),
                            entry("qspace_in_doubt_branches" + OF_SPACE, 1.0));
            assertThat(meters.get("qspace_queue_oldest_age_seconds" + OF_Q)).isPositive();
            assertThat(meters.get("qspace_sync_seconds_count" + OF_SPACE)).isGreaterThan(syncs);
            assertThat(meters.get("qspace_sync_seconds_sum" + OF_SPACE)).isPositive();
            assertThat(meters.get("qspace_disk_used_bytes" + OF_SPACE)).isPositive();
            assertThat(meters.get("qspace_disk_free_bytes" + OF_SPACE)).isPositive();
            assertDocumented(meters);
        }
    }

    @Test
    void anAttachedServerOutlivesTheOwnerAndNeverTakesItsPlace() {
        try (Site site = new Site(temp, "BANK")) {
            Client probe = site.serve(ATTACHED);
            probe.get("/health/ready").expect(200);

            site.stop();
            probe.get("/health/live").expect(200);
            probe.get("/health/ready").expect(503);
            assertThat(probe.metrics()).containsOnly(entry("qspace_up", 0.0));
            assertThat(probe.get("/api/space").expect(503)).contains("start its owner");

            site.start();
            probe.get("/health/ready").expect(200);
        }
    }

    @Test
    void aChannelShowsItsLagUntilItRuns() throws IOException {
        try (Site far = new Site(temp, "FAR");
                Site site = new Site(temp, "BANK")) {
            far.mqsc("DEFINE QLOCAL(IN)\nDEFINE CHANNEL(TO.FAR) CHLTYPE(RCVR)");
            site.mqsc("""
                    DEFINE QLOCAL(FAR) USAGE(XMITQ)
                    DEFINE CHANNEL(TO.FAR) CHLTYPE(SDR) XMITQ(FAR) CONNAME('%s')
                    """, far.listen());
            site.put("queue://FAR/IN", "a", "b");
            Client scraper = site.serve(OWNING);
            soon().until(() -> only(scraper, "qspace_channel_lag_seconds") > 0);
            assertThat(only(scraper, "qspace_channel_waiting")).isEqualTo(2);

            site.mqsc("START CHANNEL(TO.FAR)");
            soon().until(() -> only(scraper, "qspace_channel_messages_total") == 2);
            assertThat(only(scraper, "qspace_channel_lag_seconds")).isZero();
            assertThat(only(scraper, "qspace_channel_state.*state='running'")).isOne();
            assertDocumented(scraper.metrics());
        }
    }

    @Test
    void onlyTheLeaderIsReadyAndItShowsAMemberFallingBehind() throws IOException {
        try (Trio trio = new Trio(temp)) {
            String leader = trio.awaitLeader();
            String follower = trio.otherThan(leader);
            trio.at(leader).get("/health/ready").expect(200);
            trio.at(follower).get("/health/ready").expect(503);
            trio.at(follower).get("/health/live").expect(200);

            trio.stop(follower);
            trio.at(leader)
                    .post("/api/pause", "queue=SYSTEM.DEAD.LETTER.QUEUE&confirmed=yes")
                    .expect(200);
            String member = ".member='" + follower + "'";
            soon().until(() -> only(trio.at(leader), "qspace_replica_silent" + member) == 1);
            assertThat(only(trio.at(leader), "qspace_replica_lag_entries" + member))
                    .isPositive();
            assertDocumented(trio.at(leader).metrics());
        }
    }

    private static double only(Client scraper, String start) {
        var values = scraper.metrics().entrySet().stream()
                .filter(series -> series.getKey().matches(start + ".*"))
                .map(Map.Entry::getValue)
                .toList();
        assertThat(values).as(start).hasSize(1);
        return values.get(0);
    }

    private static void assertDocumented(Map<String, Double> meters) throws IOException {
        String manual = Files.readString(Path.of("../../docs/monitoring.md"));
        meters.keySet().forEach(series -> assertThat(manual).contains("`" + series.replaceFirst("\\{.*", "") + "`"));
    }
}
