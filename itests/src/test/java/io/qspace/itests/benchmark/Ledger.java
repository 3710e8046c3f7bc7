package io.qspace.itests.benchmark;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.util.BitSet;
import java.util.Random;

/** Numbers 1 KiB messages, and checks that each comes back exactly once. Thread-safe. */
final class Ledger {
    private static final byte[] PADDING = new byte[1024 - Integer.BYTES];

    static {
        new Random(1).nextBytes(PADDING);
    }

    private final int count;
    private final BitSet received = new BitSet();

    Ledger(int count) {
        this.count = count;
    }

    static BytesMessage message(Session session, int number) throws JMSException {
        BytesMessage message = session.createBytesMessage();
        message.writeInt(number);
        message.writeBytes(PADDING);
        return message;
    }

    static int numberOf(Message message) throws JMSException {
        if (message == null) {
            throw new IllegalStateException("A message was lost");
        }
        return ((BytesMessage) message).readInt();
    }

    synchronized int outstanding() {
        return count - received.cardinality();
    }

    synchronized int receive(Message message) throws JMSException {
        int number = numberOf(message);
        if (number >= count || received.get(number)) {
            throw new IllegalStateException("Message " + number + " was doubled, or is another round's");
        }
        received.set(number);
        return number;
    }
}
