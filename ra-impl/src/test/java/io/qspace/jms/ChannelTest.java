package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Applications on two linked spaces talk as if they shared one. */
class ChannelTest {
    @TempDir
    Path temp;

    @Test
    void aReplyReachesATemporaryQueueOfAnotherSpace() throws JMSException {
        try (Space shop = Space.open(SpaceUrl.parse(urlOf("SHOP")));
                Space bank = Space.open(SpaceUrl.parse(urlOf("BANK")));
                TcpListener atShop = listen(shop);
                TcpListener atBank = listen(bank);
                var shopFactory = new QSpaceConnectionFactory(urlOf("SHOP"));
                var bankFactory = new QSpaceConnectionFactory(urlOf("BANK") + "&autoCreate=true");
                JMSContext asking = shopFactory.createContext();
                JMSContext answering = bankFactory.createContext()) {
            var payments = answering.createConsumer(answering.createQueue("PAYMENTS"));
            link(shop, "BANK", atBank);
            link(bank, "SHOP", atShop);
            Queue replies = asking.createTemporaryQueue();
            asking.createProducer()
                    .setJMSReplyTo(replies)
                    .setProperty("branch", 7)
                    .send(asking.createQueue("queue://BANK/PAYMENTS"), Map.<String, Object>of("amount", 100L));

            Message request = payments.receive(SpaceFixture.PATIENCE_MILLIS);
            answering
                    .createProducer()
                    .setJMSCorrelationID(request.getJMSMessageID())
                    .send(request.getJMSReplyTo(), "paid");

            Message reply = asking.createConsumer(replies).receive(SpaceFixture.PATIENCE_MILLIS);
            assertThat(request.getBody(Map.class).get("amount")).isEqualTo(100L);
            assertThat(request.getIntProperty("branch")).isEqualTo(7);
            assertThat(reply.getBody(String.class)).isEqualTo("paid");
            assertThat(reply.getJMSCorrelationID()).isEqualTo(request.getJMSMessageID());
        }
    }

    private String urlOf(String space) {
        return "qspace:file:" + temp.resolve(space) + "?name=" + space;
    }

    private static TcpListener listen(Space space) {
        return TcpListener.start(new Endpoint(Endpoint.LOOPBACK, 0), FileSpaceProvider.guestsOf(space));
    }

    /** Defines the way out of a space, and the way in. */
    private static void link(Space space, String other, TcpListener there) {
        String script =
                """
                DEFINE CHANNEL(TO.%s) CHLTYPE(RCVR)
                DEFINE QLOCAL(%s) USAGE(XMITQ) TRIGGER INITQ(SYSTEM.CHANNEL.INITQ)
                DEFINE CHANNEL(TO.%2$s) CHLTYPE(SDR) XMITQ(%2$s) CONNAME('%s') SHORTRTY(0) LONGRTY(0)
                """.formatted(space.identity().name(), other, there.endpoint().toConnectionName());
        try (SpaceSession session = space.openSession()) {
            Report report = Report.of(ScriptText.of(script), session);
            assertThat(report.exitCode()).as(report.text()).isZero();
        }
    }
}
