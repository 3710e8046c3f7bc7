package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import jakarta.jms.IllegalStateException;
import jakarta.jms.IllegalStateRuntimeException;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.QueueBrowser;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls every method of every API interface that a closed object has. */
class ClosedTest extends SpaceFixture {
    private static final Set<String> STILL_ALLOWED = Set.of("close", "run", "getXAResource", "getContext");

    @ParameterizedTest
    @ValueSource(strings = {"each", "session", "connection"})
    void theClassicApiRefusesEverythingButAnotherClose(String closing) throws Exception {
        MessageProducer producer = session.createProducer(orders);
        MessageConsumer consumer = session.createConsumer(orders);
        QueueBrowser browser = session.createBrowser(orders);
        List<AutoCloseable> closed = switch (closing) {
            case "each" -> List.of(producer, consumer, browser);
            case "session" -> List.of(session, producer, consumer, browser);
            default -> List.of(connection, session, producer, consumer, browser);
        };

        for (AutoCloseable object : closing.equals("each") ? closed : closed.subList(0, 1)) {
            object.close();
        }

        for (AutoCloseable object : closed) {
            assertRefusesAll(object, IllegalStateException.class);
            object.close();
        }
    }

    @Test
    void soDoesTheXaApi() throws JMSException {
        XAConnection xa = factory.createXAConnection();
        XASession work = xa.createXASession();

        xa.close();

        assertRefusesAll(xa, IllegalStateException.class);
        assertRefusesAll(work, IllegalStateException.class);
    }

    @Test
    void soDoesTheSimplifiedApi() {
        JMSContext context = factory.createContext();
        JMSConsumer consumer = context.createConsumer(orders);
        var producer = context.createProducer();

        context.close();

        assertRefusesAll(context, IllegalStateRuntimeException.class);
        assertRefusesAll(consumer, IllegalStateRuntimeException.class);
        assertThrows(IllegalStateRuntimeException.class, () -> producer.send(orders, "a"));
    }

    @ParameterizedTest
    @ValueSource(ints = {Session.SESSION_TRANSACTED, Session.AUTO_ACKNOWLEDGE, Session.CLIENT_ACKNOWLEDGE})
    void aMessageOutlivesItsSessionExceptForAcknowledging(int mode) throws JMSException {
        send("a");
        Session receiving = connection.createSession(mode);
        Message message = receiving.createConsumer(orders).receiveNoWait();
        message.acknowledge();

        receiving.close();

        assertThat(text(message)).isEqualTo("a");
        assertThrows(IllegalStateException.class, message::acknowledge);
        assertThat(drain()).hasSize(mode == Session.SESSION_TRANSACTED ? 1 : 0);
    }

    private static void assertRefusesAll(Object closed, Class<? extends Exception> refusal) {
        List<Method> methods = interfacesOf(closed.getClass())
                .filter(type -> type.getPackageName().equals("jakarta.jms"))
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> !STILL_ALLOWED.contains(method.getName()))
                .toList();
        assertThat(methods).isNotEmpty();
        for (Method method : methods) {
            Object[] arguments = Arrays.stream(method.getParameterTypes())
                    .map(ClosedTest::blank)
                    .toArray();
            assertThat(catchThrowable(() -> method.invoke(closed, arguments)))
                    .as("%s", method)
                    .hasCauseExactlyInstanceOf(refusal);
        }
    }

    private static Stream<Class<?>> interfacesOf(Class<?> type) {
        return Stream.concat(Arrays.stream(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                .flatMap(parent -> Stream.concat(Stream.of(parent), interfacesOf(parent)))
                .distinct();
    }

    private static Object blank(Class<?> type) {

        return Array.get(Array.newInstance(type, 1), 0);
    }
}
