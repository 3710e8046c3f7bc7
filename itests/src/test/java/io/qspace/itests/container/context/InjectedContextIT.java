package io.qspace.itests.container.context;

import static io.qspace.itests.container.Fixture.awaitEmpty;
import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.depth;
import static io.qspace.itests.container.Fixture.notes;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.itests.container.Archives;
import jakarta.inject.Inject;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class InjectedContextIT {
    @Deployment
    public static WebArchive deployment() {
        return Archives.forTest(InjectedContextIT.class).addClasses(Sender.class, Responder.class);
    }

    @Inject
    private Sender sender;

    @Test
    void aSendSharesTheFateOfItsRow() {
        String queue = "CONTEXT.SEND";
        define(queue);

        sender.sendWithRow(queue, false);
        assertThat(depth(queue)).isZero();
        assertThat(notes(queue)).isZero();

        sender.sendWithRow(queue, true);
        Delivery message = receive(queue);
        assertThat(message.text()).isEqualTo(queue);
        assertThat(message.envelope().priority()).isEqualTo(90);
        assertThat(message.envelope().properties()).containsEntry("region", "EU");
        assertThat(notes(queue)).isOne();
    }

    @Test
    void aReceiveThatRollsBackLeavesTheMessage() {
        String queue = "CONTEXT.RECEIVE";
        define(queue);
        send(queue, Envelope.text("hello"));

        assertThat(sender.receiveText(queue, false)).isEqualTo("hello");
        assertThat(depth(queue)).isOne();
        assertThat(sender.receiveText(queue, true)).isEqualTo("hello");
        assertThat(depth(queue)).isZero();
    }

    @Test
    void aSendOutsideAnyTransactionCommitsAtOnce() {
        define("CONTEXT.ALONE");

        sender.sendOutsideAnyTransaction("CONTEXT.ALONE");

        assertThat(depth("CONTEXT.ALONE")).isOne();
    }

    @Test
    void aQueueDeclaredByAnnotationIsCreated() {
        sender.sendToTheDeclaredQueue("declared");

        assertThat(receive("CONTEXT.DECLARED").text()).isEqualTo("declared");
    }

    @Test
    void anMdbsReplySharesTheFateOfItsDelivery() {
        define("CONTEXT.REPLIES");

        send("CONTEXT.INBOX", Envelope.text("hello").replyTo("CONTEXT.REPLIES"));

        assertThat(receive("CONTEXT.REPLIES").text()).isEqualTo("delivery 2");
        awaitEmpty("CONTEXT.INBOX");
        assertThat(depth("CONTEXT.REPLIES")).isZero();
    }
}
