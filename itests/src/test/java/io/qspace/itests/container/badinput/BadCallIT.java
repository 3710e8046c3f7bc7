package io.qspace.itests.container.badinput;

import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.depth;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.Reason;
import io.qspace.itests.container.Archives;
import io.qspace.itests.container.Fixture;
import jakarta.annotation.Resource;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.InvalidDestinationRuntimeException;
import jakarta.jms.InvalidSelectorRuntimeException;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSRuntimeException;
import jakarta.transaction.UserTransaction;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** A bad call gets an error that names its object, and the rest of its transaction still commits. */
@ArquillianTest
public class BadCallIT {
    private static final String QUEUE = "BAD.CALLS";
    private static final byte[] OVERSIZED = new byte[4 * 1024 * 1024 + 1];

    @Deployment
    public static WebArchive deployment() {
        return Archives.forTest(BadCallIT.class);
    }

    @Resource(lookup = Fixture.FACTORY)
    private ConnectionFactory factory;

    @Resource
    private UserTransaction transaction;

    @Test
    void anUnknownQueueIsRefused() throws Exception {
        assertThat(refusalOf(() -> send("MISSPELT", Envelope.empty())))
                .hasFieldOrPropertyWithValue("reason", Reason.UNKNOWN_QUEUE)
                .hasMessageContaining("MISSPELT");
        assertThat(jmsRefusalOf(jms -> jms.createProducer().send(jms.createQueue("MISSPELT"), "")))
                .isInstanceOf(InvalidDestinationRuntimeException.class)
                .hasMessageContaining("MISSPELT");
    }

    @Test
    void aBadNameIsRefused() throws Exception {
        assertThat(refusalOf(() -> send("two words", Envelope.empty())))
                .hasFieldOrPropertyWithValue("reason", Reason.INVALID_NAME)
                .hasMessageContaining("two words");
        assertThat(jmsRefusalOf(jms -> jms.createProducer().send(jms.createQueue("two words"), "")))
                .isInstanceOf(InvalidDestinationRuntimeException.class)
                .hasMessageContaining("two words");
    }

    @Test
    void anOversizedMessageIsRefused() throws Exception {
        assertThat(refusalOf(() -> send(QUEUE, Envelope.bytes(OVERSIZED))))
                .hasFieldOrPropertyWithValue("reason", Reason.MESSAGE_TOO_LARGE)
                .hasMessageContaining(QUEUE);
        assertThat(jmsRefusalOf(jms -> jms.createProducer().send(jms.createQueue(QUEUE), OVERSIZED)))
                .isInstanceOf(JMSRuntimeException.class)
                .hasMessageContaining(QUEUE);
    }

    @Test
    void aBadSelectorIsRefused() throws Exception {
        assertThat(refusalOf(() -> receive(QUEUE, Match.selector("region = = 'EU'"))))
                .hasFieldOrPropertyWithValue("reason", Reason.INVALID_SELECTOR)
                .hasMessageContaining("region = = 'EU'");
        assertThat(jmsRefusalOf(jms -> jms.createConsumer(jms.createQueue(QUEUE), "region = = 'EU'")))
                .isInstanceOf(InvalidSelectorRuntimeException.class)
                .hasMessageContaining("region = = 'EU'");
    }

    private Throwable jmsRefusalOf(Consumer<JMSContext> call) throws Exception {
        return refusalOf(() -> {
            try (JMSContext jms = factory.createContext()) {
                call.accept(jms);
            }
        });
    }

    /** Makes the call between two good sends, and checks that exactly those commit. */
    private Throwable refusalOf(ThrowingCallable call) throws Exception {
        define(QUEUE);
        transaction.begin();
        send(QUEUE, Envelope.text("before"));
        Throwable refusal = catchThrowable(call);
        send(QUEUE, Envelope.text("after"));
        transaction.commit();

        assertThat(List.of(receive(QUEUE).text(), receive(QUEUE).text())).containsExactly("before", "after");
        assertThat(depth(QUEUE)).isZero();
        return refusal;
    }
}
