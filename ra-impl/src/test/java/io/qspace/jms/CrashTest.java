package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.ChildJvm;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrashTest {
    /** Dies holding one message in each way that a consumer can, with a fourth unread. */
    static final class Victim {
        public static void main(String[] arguments) {
            JMSContext context = new QSpaceConnectionFactory(arguments[0]).createContext();
            var orders = context.createQueue("ORDERS");
            List.of("transacted", "unacknowledged", "listener", "unread")
                    .forEach(text -> context.createProducer().send(orders, text));
            context.createContext(JMSContext.SESSION_TRANSACTED)
                    .createConsumer(orders)
                    .receive();
            context.createContext(JMSContext.CLIENT_ACKNOWLEDGE)
                    .createConsumer(orders)
                    .receive();
            context.createConsumer(orders)
                    .setMessageListener(message -> Runtime.getRuntime().halt(0));
        }
    }

    @Test
    void whatAConsumerHeldAtACrashComesBackAsRedelivered(@TempDir Path directory) throws Exception {
        String url = "qspace:file:" + directory.resolve("space") + "?autoCreate=true";
        ChildJvm.run(directory, Victim.class.getName(), url);

        List<String> found = new ArrayList<>();
        try (var factory = new QSpaceConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            JMSConsumer consumer = context.createConsumer(context.createQueue("ORDERS"));
            for (int i = 0; i < 4; i++) {
                Message next = consumer.receive(SpaceFixture.PATIENCE_MILLIS);
                found.add("%s %s %d"
                        .formatted(
                                SpaceFixture.text(next),
                                next.getJMSRedelivered(),
                                next.getIntProperty("JMSXDeliveryCount")));
            }
        }
        assertThat(found)
                .containsExactly("transacted true 2", "unacknowledged true 2", "listener true 2", "unread false 1");
    }
}
