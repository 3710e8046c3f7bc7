package io.qspace.itests.benchmark;

import io.qspace.internal.port.BranchId;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Queue;
import jakarta.jms.Session;
import jakarta.jms.XAConnection;
import jakarta.jms.XASession;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** The work that both providers do, through Jakarta Messaging alone. Each round checks every message, and leaves none. */
final class Workloads {
    private static final int BATCH = 100;
    private static final long PATIENCE_MILLIS = 60_000;

    private final Provider provider;
    private final AtomicLong branches = new AtomicLong();

    Workloads(Provider provider) {
        this.provider = provider;
    }

    /** Returns sends a second. */
    double send(int threads, int count) throws Exception {
        AtomicInteger next = new AtomicInteger();
        double seconds = Crew.seconds(threads, crew -> {
            try (Connection connection = provider.factory().createConnection()) {
                Session session = connection.createSession();
                MessageProducer producer = session.createProducer(session.createQueue("A"));
                crew.ready();
                for (int number; (number = next.getAndIncrement()) < count; ) {
                    producer.send(Ledger.message(session, number));
                }
                crew.done();
            }
        });
        drain("A", new Ledger(count));
        return count / seconds;
    }

    /** Returns moves a second, each a receive, a send, a prepare and a commit. */
    double xaMove(int threads, int count) throws Exception {
        fill("A", count, false);
        AtomicInteger moved = new AtomicInteger();
        double seconds = Crew.seconds(threads, crew -> {
            try (XAConnection connection = provider.xaFactory().createXAConnection()) {
                XASession session = connection.createXASession();
                MessageConsumer consumer = session.createConsumer(session.createQueue("A"));
                MessageProducer producer = session.createProducer(session.createQueue("B"));
                crew.ready();
                connection.start();
                long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
                while (moved.get() < count && System.nanoTime() < deadline) {
                    if (move(session, consumer, producer)) {
                        moved.incrementAndGet();
                        crew.done();
                    }
                }
            }
        });
        drain("B", new Ledger(count));
        drain("A", new Ledger(0));
        return count / seconds;
    }

    /** Returns messages a second, each sent and later received. */
    double batches(int count) throws JMSException {
        return count / (fill("A", count, false) + drain("A", new Ledger(count)));
    }

    /** Returns the sorted times, in microseconds, from a request's send until its reply has been received. */
    double[] roundTrips(int count) throws Exception {
        double[] micros = new double[count];
        Ledger ledger = new Ledger(count);
        AtomicBoolean responderChosen = new AtomicBoolean();
        Crew.seconds(2, crew -> {
            boolean responds = responderChosen.compareAndSet(false, true);
            try (Connection connection = provider.factory().createConnection()) {
                Session session = connection.createSession();
                MessageConsumer consumer = session.createConsumer(session.createQueue(responds ? "A" : "B"));
                MessageProducer producer = session.createProducer(session.createQueue(responds ? "B" : "A"));
                connection.start();
                crew.ready();
                for (int number = 0; number < count; number++) {
                    if (responds) {
                        producer.send(Ledger.message(session, Ledger.numberOf(consumer.receive(PATIENCE_MILLIS))));
                    } else {
                        long start = System.nanoTime();
                        producer.send(Ledger.message(session, number));
                        ledger.receive(consumer.receive(PATIENCE_MILLIS));
                        micros[number] = (System.nanoTime() - start) / 1e3;
                    }
                }
            }
        });
        drain("B", ledger);
        drain("A", new Ledger(0));
        Arrays.sort(micros);
        return micros;
    }

    /** Returns receives a second, each by a new consumer that selects a random correlation id on a queue this deep. */
    double selectById(int depth, double seconds) throws JMSException {
        fill("DEEP", depth, true);
        List<Integer> numbers =
                new ArrayList<>(IntStream.range(0, depth).boxed().toList());
        Collections.shuffle(numbers, new Random(1));
        Ledger ledger = new Ledger(depth);
        int received = 0;
        double elapsed = 0;
        try (Connection connection = provider.factory().createConnection()) {
            Session session = connection.createSession();
            Queue queue = session.createQueue("DEEP");
            connection.start();
            // At most a tenth is taken, so that the queue stays deep.
            for (long start = System.nanoTime();
                    elapsed < seconds && received < depth / 10;
                    elapsed = (System.nanoTime() - start) / 1e9) {
                int wanted = numbers.get(received++);
                try (MessageConsumer consumer =
                        session.createConsumer(queue, "JMSCorrelationID = 'order-" + wanted + "'")) {
                    if (ledger.receive(consumer.receive(PATIENCE_MILLIS)) != wanted) {
                        throw new IllegalStateException("The selector let another message through");
                    }
                }
            }
        }
        drain("DEEP", ledger);
        return received / elapsed;
    }

    /** Sends in batches, and returns the seconds that took. */
    double fill(String queue, int count, boolean correlated) throws JMSException {
        try (Connection connection = provider.factory().createConnection()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageProducer producer = session.createProducer(session.createQueue(queue));
            long start = System.nanoTime();
            for (int number = 0; number < count; number++) {
                Message message = Ledger.message(session, number);
                if (correlated) {
                    message.setJMSCorrelationID("order-" + number);
                }
                producer.send(message);
                if ((number + 1) % BATCH == 0 || number + 1 == count) {
                    session.commit();
                }
            }
            return (System.nanoTime() - start) / 1e9;
        }
    }

    void receiveOne(String queue, Ledger ledger) throws JMSException {
        try (Connection connection = provider.factory().createConnection()) {
            Session session = connection.createSession();
            MessageConsumer consumer = session.createConsumer(session.createQueue(queue));
            connection.start();
            ledger.receive(consumer.receive(PATIENCE_MILLIS));
        }
    }

    /** Receives in batches all that the ledger awaits, and returns the seconds that took. Nothing may then be left. */
    double drain(String queue, Ledger ledger) throws JMSException {
        try (Connection connection = provider.batchFactory().createConnection()) {
            Session session = connection.createSession(Session.SESSION_TRANSACTED);
            MessageConsumer consumer = session.createConsumer(session.createQueue(queue));
            long start = System.nanoTime();
            connection.start();
            for (int left = ledger.outstanding() - 1; left >= 0; left--) {
                ledger.receive(consumer.receive(PATIENCE_MILLIS));
                if (left % BATCH == 0) {
                    session.commit();
                }
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            if (consumer.receive(20) != null) {
                throw new IllegalStateException("Queue " + queue + " has a message too many");
            }
            return seconds;
        }
    }

    private boolean move(XASession session, MessageConsumer consumer, MessageProducer producer) throws Exception {
        XAResource resource = session.getXAResource();
        Xid xid = new BranchId(
                1,
                ByteBuffer.allocate(Long.BYTES)
                        .putLong(branches.incrementAndGet())
                        .array(),
                new byte[] {1});
        resource.start(xid, XAResource.TMNOFLAGS);
        Message message = consumer.receive(50);
        if (message != null) {
            producer.send(Ledger.message(session, Ledger.numberOf(message)));
        }
        resource.end(xid, XAResource.TMSUCCESS);
        if (message == null) {
            resource.rollback(xid);
            return false;
        }
        resource.prepare(xid);
        resource.commit(xid, false);
        return true;
    }
}
