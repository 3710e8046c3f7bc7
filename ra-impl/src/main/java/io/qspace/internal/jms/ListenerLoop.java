package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/**
 * Feeds one consumer's listener. It claims a message first and then takes the session's turn, so an idle consumer never
 * holds up another. The monitor guards the flag and is not held while the listener runs.
 */
final class ListenerLoop {
    private final JmsSession session;
    private final QueueReader reader;
    private final ClaimLoop claims;
    private volatile MessageListener listener;
    private boolean delivering;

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
        session.activity().turn().take();
        try {
            if (beginDelivery()) {
                new Claimed(reader, delivery).deliver(session, this::callListener);
            }
        } finally {
            endDelivery();
            try {
                reader.release();
            } finally {
                session.activity().turn().giveBack();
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
