package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.time.Duration;
import java.util.Optional;

/**
 * Feeds one consumer's listener. It claims a message first and then takes the session's turn, so an idle consumer never
 * holds up another. The monitor guards the flag and is not held while the listener runs.
 *
 * <p>A claim is given up while the session is busy, so that other sessions can have the message. It is made anew after a
 * rollback too, which may have put earlier messages back.
 */
final class ListenerLoop {
    private final JmsSession session;
    private final QueueReader reader;
    private final ClaimLoop claims;
    private volatile MessageListener listener;
    private boolean delivering;
    /** The session's count of rollbacks before the current claim. The loop's thread only. */
    private long rollbacksSeen;

    /** Takes over the reader. */
    ListenerLoop(JmsSession session, Source source, QueueReader reader, MessageListener listener) {
        this.session = session;
        this.listener = listener;
        this.reader = reader;
        claims = new ClaimLoop(session, source, reader, this::deliverInTurn);
        claims.begin();
    }

    MessageListener listener() {
        return listener;
    }

    void listener(MessageListener replacement) {
        listener = replacement;
    }

    void flow(Flow flow) {
        claims.flow(flow);
    }

    /** Ends the loop, and waits for a listener that is running on another thread. */
    synchronized void retire() {
        claims.retire();
        Monitors.awaitUninterruptibly(this, () -> !delivering || claims.isCurrentThread());
        reader.close();
    }

    private void deliverInTurn(Delivery delivery) {
        Turn turn = session.activity().turn();
        boolean free = turn.takeIfFree();
        if (!free) {
            reader.release();
            turn.take();
        }
        try {
            if (beginDelivery()) {
                Optional<Delivery> next =
                        free && rollbacksSeen == session.work().rollbacks()
                                ? Optional.of(delivery)
                                : reader.claim(Duration.ZERO).map(QueueReader.Claim::delivery);
                next.ifPresent(claimed -> new Claimed(reader, claimed).deliver(session, this::callListener));
            }
        } finally {
            rollbacksSeen = session.work().rollbacks();
            endDelivery();
            try {
                reader.release();
            } finally {
                turn.giveBack();
            }
        }
    }

    private void callListener(Message message) {
        try {
            listener.onMessage(message);
        } finally {
            // The thread is ours: an interrupt that the listener left behind would fail the next wait.
            Thread.interrupted();
        }
    }

    private synchronized boolean beginDelivery() {
        delivering = claims.isStarted();
        return delivering;
    }

    private synchronized void endDelivery() {
        delivering = false;
        notifyAll();
    }
}
