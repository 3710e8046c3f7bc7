package io.qspace.internal.security;

import static io.qspace.internal.security.Site.assertDenied;

import io.qspace.api.Envelope;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Transit;
import org.junit.jupiter.api.Test;

class PeerRightsTest {
    private static final Envelope PLAIN = Envelope.text("hello");

    private final Site site = Site.trustingNames("""
            DEFINE QLOCAL(IN)
            DEFINE CHANNEL(EAST.TEST) CHLTYPE(RCVR) MCAUSER('ann')
            DEFINE CHANNEL(TO.TEST) CHLTYPE(CLUSRCVR) MCAUSER('ann')
            SET AUTHREC PROFILE(IN) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(PUT)
            """);
    private final SpaceSession east =
            site.call().ofSpace("EAST").on("EAST.TEST").open();

    @Test
    void aPeerNeedsARightOnEachDestinationAndOnAnswersThatDoNotGoBackToIt() {
        east.requireMayDeliver(cargo("TEST", "IN", PLAIN.replyTo("queue://EAST/REPLIES")));
        assertDenied(() -> east.requireMayDeliver(cargo("TEST", "VAULT", PLAIN)));
        assertDenied(() -> east.requireMayDeliver(cargo("TEST", "IN", PLAIN.failTo("VAULT"))));
        Cargo onward = cargo("NORTH", "IN", PLAIN);
        Cargo answeredElsewhere = cargo("TEST", "IN", PLAIN.replyTo("queue://NORTH/VAULT"));
        assertDenied(() -> east.requireMayDeliver(onward));
        assertDenied(() -> east.requireMayDeliver(answeredElsewhere));

        site.ok("SET AUTHREC PROFILE(NORTH) OBJTYPE(RQMNAME) PRINCIPAL('ann') AUTHADD(PUT)");
        east.requireMayDeliver(onward);
        east.requireMayDeliver(answeredElsewhere);
    }

    @Test
    void onlyAnAdministratorsChannelMayVouchForTheSenderOfACommand() {
        Cargo command = cargo("TEST", BuiltIns.COMMAND_QUEUE, PLAIN);
        site.grant("ann", "PUT", BuiltIns.COMMAND_QUEUE);
        assertDenied(() -> east.requireMayDeliver(command));

        site.ok("DEFINE USER('ann') GROUPS('mqm')");
        east.requireMayDeliver(command);
    }

    @Test
    void norMayAnotherChannelSendACommandOnToAThirdSpace() {
        site.ok("""
                DEFINE QLOCAL(NORTH) USAGE(XMITQ)
                DEFINE QREMOTE(ORDERS) RQMNAME(NORTH) RNAME(SYSTEM.ADMIN.COMMAND.QUEUE)
                SET AUTHREC PROFILE('**') OBJTYPE(RQMNAME) PRINCIPAL('ann') AUTHADD(PUT)
                """);
        site.grant("ann", "PUT", "ORDERS");

        east.requireMayDeliver(cargo("NORTH", "IN", PLAIN));
        assertDenied(() -> east.requireMayDeliver(cargo("NORTH", BuiltIns.COMMAND_QUEUE, PLAIN)));
        assertDenied(() -> east.requireMayDeliver(cargo("NOT.YET.KNOWN", BuiltIns.COMMAND_QUEUE, PLAIN)));
        assertDenied(() -> east.requireMayDeliver(cargo("TEST", "ORDERS", PLAIN)));
    }

    @Test
    void aClusterChannelNeedsNoRightToTheClustersCommandQueue() {
        Cargo news = cargo("", "SYSTEM.CLUSTER.COMMAND.QUEUE", PLAIN);

        site.call().ofSpace("EAST").on("TO.TEST").open().requireMayDeliver(news);
        assertDenied(() -> east.requireMayDeliver(news));
    }

    private Cargo cargo(String space, String queue, Envelope envelope) {
        site.space.put("IN", envelope);
        return new Cargo(site.space.get("IN").orElseThrow(), Transit.to(space, queue));
    }
}
