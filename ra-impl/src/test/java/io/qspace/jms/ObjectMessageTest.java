package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import jakarta.jms.JMSException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.ObjectMessage;
import java.io.Serializable;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ObjectMessageTest extends SpaceFixture {
    private static final String FILTER = "qspace.serialFilter";

    record Payment(int cents) implements Serializable {}

    @AfterEach
    void clearFilter() {
        System.clearProperty(FILTER);
    }

    @Test
    void ordinaryJdkValuesAreAllowed() throws JMSException {
        ArrayList<Object> values = new ArrayList<>(List.of(
                new BigDecimal("1.10"),
                LocalDate.of(2020, 1, 2),
                UUID.randomUUID(),
                Map.of("a", List.of(1L)),
                new HashMap<>(Map.of(1, 'c')),
                new TreeMap<>(Map.of("k", Set.of(2.0))),
                new HashSet<>(Set.of(true)),
                EnumSet.of(DayOfWeek.MONDAY),
                Collections.unmodifiableList(Arrays.asList("x")),
                new int[][] {{1}},
                new String[] {"s"}));

        List<?> received = roundTrip(session.createObjectMessage(values), ObjectMessage.class)
                .getBody(List.class);

        assertThat(received.toArray()).isEqualTo(values.toArray());
    }

    static List<Serializable> lessCommonJdkValues() {
        TreeSet<String> anyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.add("a");
        return List.of(
                URI.create("urn:iban:1"),
                new GregorianCalendar(TimeZone.getTimeZone("Europe/Paris")),
                new AtomicLong(7),
                anyCase,
                new TreeMap<String, String>(Comparator.naturalOrder()),
                new PriorityQueue<>(List.of(2, 1)),
                new IdentityHashMap<String, String>(),
                new ConcurrentHashMap<>(Map.of("k", 1)),
                ConcurrentHashMap.newKeySet(),
                new ConcurrentSkipListSet<>(Set.of(1)),
                new ConcurrentLinkedQueue<>(List.of(1)),
                new CopyOnWriteArraySet<>(Set.of(1)));
    }

    @ParameterizedTest
    @MethodSource("lessCommonJdkValues")
    void lessCommonJdkValuesAreAllowedToo(Serializable value) throws JMSException {
        assertThat(roundTrip(session.createObjectMessage(value), ObjectMessage.class)
                        .getObject())
                .hasSameClassAs(value)
                .extracting(ObjectMessageTest::shown)
                .isEqualTo(shown(value));
    }

    private static Object shown(Object value) {
        return value instanceof GregorianCalendar calendar ? calendar.toZonedDateTime() : value.toString();
    }

    @Test
    void anApplicationsClassIsRefusedUntilThePropertyNamesIt() throws JMSException {
        ObjectMessage received =
                roundTrip(session.createObjectMessage(new ArrayList<>(List.of(new Payment(5)))), ObjectMessage.class);

        assertThatThrownBy(received::getObject)
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContainingAll(Payment.class.getName(), FILTER);
        assertThat(received.isBodyAssignableTo(List.class)).isFalse();

        ObjectMessage forwarded = roundTrip(received, ObjectMessage.class);
        System.setProperty(FILTER, "io.qspace.jms.*");
        assertThat(forwarded.getObject()).isEqualTo(List.of(new Payment(5)));
    }

    @Test
    void theSenderReadsBackASnapshotOfItsOwnObject() throws JMSException {
        ArrayList<Payment> payments = new ArrayList<>(List.of(new Payment(5)));
        ObjectMessage message = session.createObjectMessage(payments);
        payments.clear();

        assertThat(message.getObject()).isEqualTo(List.of(new Payment(5)));
    }

    @Test
    void depthIsLimitedUnlessThePropertyRaisesIt() throws JMSException {
        ArrayList<Object> nested = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            nested = new ArrayList<>(List.of(nested));
        }
        ObjectMessage received = roundTrip(session.createObjectMessage(nested), ObjectMessage.class);

        assertThatThrownBy(received::getObject).hasMessageContainingAll("depth 21", "maxdepth", FILTER);
        System.setProperty(FILTER, "maxdepth=40");
        assertThat(received.getObject()).isEqualTo(nested);
    }

    @Test
    void anArrayLongerThanItsBodyIsRefused() throws JMSException {
        send(session.createObjectMessage(new long[0]));
        Delivery stored = queues.dequeue("ORDERS", Match.any(), PATIENCE).orElseThrow();
        byte[] body = stored.bytes();
        ByteBuffer.wrap(body).putInt(body.length - Integer.BYTES, 1_000_000);
        queues.enqueue(
                "ORDERS",
                Envelope.bytes(body).contentType(stored.envelope().contentType().orElseThrow()));

        assertThatThrownBy(((ObjectMessage) receive())::getObject).hasMessageContaining("array of 1000000");
    }

    @Test
    void classesAreLookedUpThroughTheReadersContextClassLoader() throws JMSException {
        System.setProperty(FILTER, Payment.class.getName());
        ObjectMessage received = roundTrip(session.createObjectMessage(new Payment(1)), ObjectMessage.class);
        List<String> asked = new ArrayList<>();
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(new ClassLoader(original) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                asked.add(name);
                return super.loadClass(name);
            }
        });
        try {
            assertThat(received.getObject()).isEqualTo(new Payment(1));
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
        assertThat(asked).contains(Payment.class.getName());
    }

    @Test
    void aMalformedFilterIsNamed() throws JMSException {
        System.setProperty(FILTER, "maxdepth=deep");

        assertThatThrownBy(roundTrip(session.createObjectMessage(1), ObjectMessage.class)::getObject)
                .isInstanceOf(MessageFormatException.class)
                .hasMessageContainingAll(FILTER, "maxdepth=deep");
    }
}
