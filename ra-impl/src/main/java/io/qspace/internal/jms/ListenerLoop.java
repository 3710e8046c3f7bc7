package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * The thread that feeds one consumer's listener. It claims a message first and then takes the session's turn, so an
 * idle consumer never holds up another. The monitor guards the flags and is not held while the listener runs.
 */
final class ListenerLoop {
    private static final Logger LOG = System.getLogger(ListenerLoop.class.getName());
    private static final Duration PAUSE_AFTER_ERROR = Duration.ofSeconds(1);

    private final JmsSession session;
    private final QueueReader reader;
    private final Thread thread;
    private final CountDownLatch retired = new CountDownLatch(1);
    private volatile MessageListener listener;

    private boolean started;
    private boolean delivering;

    ListenerLoop(JmsSession session, Source source, MessageListener listener) {
        this.session = session;
        this.listener = listener;
        this.reader = source.open(session.work());
        reader.pause();
        thread = new Thread(this::run, "qspace-jms-listener " + source.name());
        // A program that only listens must stay alive until it closes its connection.
        thread.setDaemon(false);
        thread.start();
    }

    MessageListener listener() {
        return listener;
    }

    void listener(MessageListener replacement) {
        listener = replacement;
    }

    synchronized void flow(Flow flow) {
        started = flow == Flow.STARTED && !isRetired();
        if (started) {
            reader.resume();
        } else if (!isRetired()) {
            reader.pause();
        }
    }

    /** Ends the loop, and waits for a listener that is running on another thread. */
    synchronized void retire() {
        started = false;
        retired.countDown();
        Monitors.awaitUninterruptibly(
                this, () -> !delivering || Thread.currentThread().equals(thread));
        reader.close();
    }

    private void run() {
        try {
            while (!isRetired()) {
                try {
                    deliverInTurn(reader.claim(QueueReader.FOREVER)
                            .orElseThrow(this::readerClosed)
                            .delivery());
                } catch (QSpaceException e) {
                    survive(e);
                }
            }
        } finally {
            retire();
        }
    }

    private void deliverInTurn(Delivery delivery) {
        session.activity().turn().take();
        try {
            if (beginDelivery()) {
                deliver(delivery);
            }
        } finally {
            endDelivery();
            reader.release();
            session.activity().turn().giveBack();
        }
    }

    private void deliver(Delivery delivery) {
        SessionWork work = session.work();
        Message message = session.received(delivery);
        boolean automatic = work.acceptForListener(reader);
        boolean succeeded = call(message);
        if (automatic && succeeded) {
            work.commit();
        } else if (automatic) {
            work.rollback();
        }
    }

    private boolean call(Message message) {
        try {
            listener.onMessage(message);
            return true;
        } catch (Throwable failure) {
            LOG.log(Level.WARNING, "The listener failed on " + message, failure);
            reader.fail(failure.toString());
            return false;
        } finally {
            // The thread is ours: an interrupt that the listener left behind would fail the next wait.
            Thread.interrupted();
        }
    }

    private QSpaceException readerClosed() {
        return new QSpaceException(
                Reason.CLOSED, "The space has ended " + thread.getName() + "; create another consumer");
    }

    private void survive(QSpaceException failure) {
        if (isRetired()) {
            return;
        }
        session.connection().report(failure);
        if (!session.work().space().isUsable()
                || failure.reason() == Reason.CLOSED
                || failure.reason() == Reason.UNKNOWN_QUEUE) {
            retire();
        }
        try {
            if (retired.await(PAUSE_AFTER_ERROR.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.log(Level.DEBUG, "{0} ends after an error", thread.getName());
            }
        } catch (InterruptedException e) {
            LOG.log(Level.DEBUG, "{0} was interrupted and goes on; close its consumer to end it", thread.getName());
        }
    }

    private boolean isRetired() {
        return retired.getCount() == 0;
    }

    private synchronized boolean beginDelivery() {
        delivering = started;
        return delivering;
    }

    private synchronized void endDelivery() {
        delivering = false;
        notifyAll();
    }
}
