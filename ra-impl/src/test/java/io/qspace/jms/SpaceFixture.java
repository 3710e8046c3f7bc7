package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.se.QueueSpaceClient;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real space with one queue and a topic, seen through both facades. */
abstract class SpaceFixture {
    /** Long enough never to run out unless something is broken. */
    static final long PATIENCE_MILLIS = 30_000;

    static final Duration PATIENCE = Duration.ofMillis(PATIENCE_MILLIS);

    @TempDir
    Path directory;

    String url;
    QSpaceConnectionFactory factory;
    Queues queues;
    Connection connection;
    Session session;
    Queue orders;
    Topic news;

    @BeforeEach
    void open() throws JMSException {
        url = urlOf(directory);
        try (QueueSpaceClient client = QueueSpaceClient.open(url)) {
            queues = client.connect();
        }
        queues.define(QueueDefinition.named("ORDERS").retryDelays(Duration.ZERO));
        factory = new QSpaceConnectionFactory(url);
        connection = factory.createConnection();
        connection.start();
        session = connection.createSession();
        orders = session.createQueue("ORDERS");
        news = session.createTopic("news");
    }

    @AfterEach
    void close() throws JMSException {
        connection.close();
        factory.close();
        queues.close();
    }

    String urlOf(Path space) {
        return "qspace:file:" + space;
    }

    void restart() throws JMSException {
        close();
        open();
    }

    void send(String... texts) throws JMSException {
        for (String text : texts) {
            send(session.createTextMessage(text));
        }
    }

    void send(Message message) throws JMSException {
        try (MessageProducer producer = session.createProducer(orders)) {
            producer.send(message);
        }
    }

    void publish(String... texts) throws JMSException {
        for (String text : texts) {
            session.createProducer(news).send(session.createTextMessage(text));
        }
    }

    void define(ObjectKind kind, String name, Map<String, String> attributes) {
        try (Space space = Space.open(SpaceUrl.parse(url));
                SpaceSession admin = space.openSession()) {
            admin.administer(new ObjectCommand.Define(new Definition(kind, name, attributes), Optional.empty(), true));
        }
    }

    String spaceName() {
        try (Space space = Space.open(SpaceUrl.parse(url))) {
            return space.identity().name();
        }
    }

    Message receive() throws JMSException {
        try (MessageConsumer consumer = session.createConsumer(orders)) {
            return consumer.receive(PATIENCE_MILLIS);
        }
    }

    <M extends Message> M roundTrip(Message message, Class<M> type) throws JMSException {
        send(message);
        return type.cast(receive());
    }

    /** Consumes what is available now. */
    List<String> drain() throws JMSException {
        try (MessageConsumer consumer = session.createConsumer(orders)) {
            return drain(consumer);
        }
    }

    static List<String> drain(MessageConsumer consumer) throws JMSException {
        List<String> texts = new ArrayList<>();
        for (Message next = consumer.receiveNoWait(); next != null; next = consumer.receiveNoWait()) {
            texts.add(text(next));
        }
        return texts;
    }

    static String text(Message message) {
        try {
            return message.getBody(String.class);
        } catch (JMSException e) {
            throw new AssertionError(e);
        }
    }

    /** Starts a call on another thread, and returns once it is waiting. */
    static <T> Future<T> blocked(Callable<T> call) {
        FutureTask<T> task = new FutureTask<>(call);
        Thread thread = new Thread(task);
        thread.start();
        await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(5))
                .until(() -> task.isDone()
                        || thread.getState() == Thread.State.WAITING
                        || thread.getState() == Thread.State.TIMED_WAITING);
        assertThat(task).isNotDone();
        return task;
    }

    static Future<Boolean> blocked(Step step) {
        return blocked(() -> {
            step.run();
            return true;
        });
    }

    static void unchecked(Step step) {
        try {
            step.run();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    static void assertThrows(Class<? extends Throwable> type, Step... steps) {
        for (int i = 0; i < steps.length; i++) {
            assertThat(catchThrowable(steps[i]::run)).as("step %d", i + 1).isExactlyInstanceOf(type);
        }
    }

    interface Step {
        void run() throws Exception;
    }
}
