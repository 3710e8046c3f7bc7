package example;

import io.qspace.api.Reply;
import io.qspace.coordinator.Coordinator;
import io.qspace.coordinator.Forwarder;
import io.qspace.jms.QSpaceConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import java.nio.file.Path;

/** Uses each library as an outsider would: asks through JMS, and answers from a service under the coordinator. */
public final class Application {
    private static final String URL = "qspace:file:target/space?autoCreate=true";

    private Application() {}

    public static void main(String[] arguments) {
        try (Coordinator coordinator = Coordinator.builder(Path.of("target/log"))
                        .space("main", URL)
                        .start();
                var factory = new QSpaceConnectionFactory(URL);
                JMSContext jms = factory.createContext()) {
            coordinator.forward(
                    "main",
                    Forwarder.of(request -> Reply.success("Hello, " + request.text()))
                            .queue("GREET"));
            Queue replies = jms.createTemporaryQueue();
            jms.createProducer().setJMSReplyTo(replies).send(jms.createQueue("GREET"), "outsider");
            System.out.println(jms.createConsumer(replies).receiveBody(String.class, 60_000));
        }
    }
}
