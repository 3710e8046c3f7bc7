package io.qspace.internal.channel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.MessageTypes;
import io.qspace.api.Receipt;
import io.qspace.api.Reports;
import io.qspace.api.Reports.Data;
import io.qspace.api.Reports.Event;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spaces A and C are linked only to a hub, to which they send whatever is not for them. */
class RouteTest {
    private Site a;
    private Site hub;
    private Site c;

    @BeforeEach
    void link(@TempDir Path temp) {
        a = new Site(temp, "A");
        hub = new Site(temp, "HUB");
        c = new Site(temp, "C");
        for (Site spoke : List.of(a, c)) {
            spoke.linkTo(hub);
            hub.linkTo(spoke);
            spoke.mqsc("ALTER QMGR DEFXMITQ(HUB)\nDEFINE QLOCAL(IN)");
        }
    }

    @AfterEach
    void close() {
        Stream.of(a, hub, c).forEach(Site::stop);
        Stream.of(a, hub, c).forEach(Site::close);
    }

    @Test
    void aRequestFollowsAliasesAndItsReplyAndReportsFindTheirWayBack() {
        a.mqsc("DEFINE QREMOTE(ORDERS) RNAME(IN) RQMNAME(SHOP)");
        hub.mqsc("DEFINE QREMOTE(SHOP) RQMNAME(C)");
        Reports both = Reports.none().on(Event.ARRIVAL, Data.NONE).on(Event.DELIVERY, Data.NONE);
        Receipt sent =
                a.session.put("ORDERS", Envelope.text("order").replyTo("IN").reports(both), Scope.AUTO_COMMIT);

        Delivery request = c.take("IN");
        c.put(request.envelope().replyTo().orElseThrow(), "reply");

        assertThat(request.id()).isEqualTo(sent.id());
        Optional<String> correlation = Optional.of(sent.id().toString());
        assertThat(Stream.of(a.take("IN"), a.take("IN")))
                .map(report -> report.envelope().feedback(), Delivery::sender, Delivery::correlationId)
                .containsExactly(
                        tuple(MessageTypes.ARRIVED, "C", correlation), tuple(MessageTypes.DELIVERED, "C", correlation));
        assertThat(a.take("IN").text()).isEqualTo("reply");
    }

    @Test
    void aReplyToAliasChoosesTheWayBack() {
        a.mqsc("DEFINE QREMOTE(ANSWERS) RNAME(IN) RQMNAME(A.RELIEF)\nDEFINE QREMOTE(A.RELIEF) RQMNAME(A)");
        hub.mqsc("DEFINE QREMOTE(A.RELIEF) RQMNAME(A.RELIEF) XMITQ(A)");
        a.session.put("queue://C/IN", Envelope.text("order").replyTo("ANSWERS"), Scope.AUTO_COMMIT);

        String wayBack = c.take("IN").envelope().replyTo().orElseThrow();
        c.put(wayBack, "reply");

        assertThat(wayBack).isEqualTo("queue://A.RELIEF/IN");
        assertThat(a.take("IN").text()).isEqualTo("reply");
    }

    @Test
    void theSenderHearsOfADeadLetterAtTheFarEnd() {
        a.mqsc("DEFINE QLOCAL(FAILURES)");
        Envelope order = Envelope.text("order")
                .replyTo("IN")
                .failTo("FAILURES")
                .reports(Reports.none().on(Event.EXCEPTION, Data.ALL));

        a.session.put("queue://C/MISSING", order, Scope.AUTO_COMMIT);

        assertThat(a.take("IN"))
                .extracting(Delivery::text, report -> report.envelope().feedback())
                .containsExactly("order", 2085);
        assertThat(a.take("FAILURES").failure().orElseThrow())
                .extracting(Failure::kind, Failure::origin, Failure::reasonCode)
                .containsExactly(Failure.Kind.UNDELIVERABLE, "queue://C/MISSING", 2085);
        assertThat(c.texts(BuiltIns.ERROR_QUEUE)).containsExactly("order");
    }

    @Test
    void aLoopEndsInADeadLetterAndHoldsNothingUp() {
        hub.mqsc("ALTER QMGR DEFXMITQ(C)");

        a.put("queue://NOWHERE/IN", "lost");
        a.put("queue://C/IN", "fine");

        assertThat(hub.take(BuiltIns.ERROR_QUEUE).failure().orElseThrow().cause())
                .contains("is a loop, through A, HUB, C and HUB");
        assertThat(c.take("IN").text()).isEqualTo("fine");
    }
}
