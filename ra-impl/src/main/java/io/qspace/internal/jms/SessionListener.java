package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.MessageListener;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * A session's own listener, and the messages that a connection consumer has loaded for it. They are only claimed until
 * {@link #run}, so that they join the transaction which the server begins in between. Thread-safe.
 */
final class SessionListener {
    private final JmsSession session;
    private final Queue<Claimed> loaded = new ConcurrentLinkedQueue<>();
    private volatile @Nullable MessageListener listener;

    SessionListener(JmsSession session) {
        this.session = session;
    }

    @Nullable
    MessageListener get() {
        return listener;
    }

    void set(@Nullable MessageListener replacement) {
        listener = replacement;
    }

    /** Claims a message that no reader holds, unless another has been quicker. */
    void load(Delivery wanted) throws JMSException {
        session.requireOpen();
        if (listener == null) {
            throw new IllegalStateException("A session from the pool has no listener; call its setMessageListener");
        }
        QueueReader reader = session.work().space().openReader(wanted.queue(), Match.messageId(wanted.id()));
        boolean kept = false;
        try {
            kept = reader.claim(Duration.ZERO)
                    .map(claim -> loaded.add(new Claimed(reader, claim.delivery())))
                    .orElse(false);
        } finally {
            if (!kept) {
                reader.close();
            }
        }
    }

    /** Delivers what is loaded, or puts it back if the connection has stopped since. */
    void run() {
        for (Claimed next = loaded.poll(); next != null; next = loaded.poll()) {
            try {
                deliverInTurn(next);
            } catch (QSpaceException e) {
                session.connection().alarms().report(Errors.translate(e));
            }
        }
    }

    void unload() {
        for (Claimed next = loaded.poll(); next != null; next = loaded.poll()) {
            next.reader().close();
        }
    }

    private void deliverInTurn(Claimed next) {
        Turn turn = session.activity().turn();
        turn.take();
        QueueReader reader = next.reader();
        try (reader) {
            MessageListener current = listener;
            if (current != null && session.activity().isStarted()) {
                next.deliver(session, current);
            }
        } finally {
            turn.giveBack();
        }
    }
}
