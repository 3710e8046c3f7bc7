package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.JMSException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A thread that claims a reader's messages one by one while the connection is started. It owns the reader. */
final class ClaimLoop {
    private static final Logger LOG = System.getLogger(ClaimLoop.class.getName());
    private static final Duration PAUSE_AFTER_ERROR = Duration.ofSeconds(1);

    /** Accepts the claimed message or releases it. */
    interface Handler {
        void handle(Delivery claimed) throws JMSException;
    }

    private final JmsSession session;
    private final QueueReader reader;
    private final Handler handler;
    private final Thread thread;
    private final CountDownLatch retired = new CountDownLatch(1);

    /** Guarded by this. */
    private boolean started;

    ClaimLoop(JmsSession session, Source source, QueueReader reader, Handler handler) {
        this.session = session;
        this.reader = reader;
        this.handler = handler;
        thread = new Thread(this::run, "qspace-jms-listener " + source);
        // A program that only listens must stay alive until it closes its connection.
        thread.setDaemon(false);
    }

    /** Claims nothing until {@link #flow} says so. */
    void begin() {
        reader.pause();
        thread.start();
    }

    synchronized void flow(Flow flow) {
        started = flow == Flow.STARTED && !isRetired();
        if (started) {
            reader.resume();
        } else if (!isRetired()) {
            reader.pause();
        }
    }

    synchronized boolean isStarted() {
        return started;
    }

    boolean isCurrentThread() {
        return Thread.currentThread().equals(thread);
    }

    /** Claims no more. The thread ends once its handler has returned or its reader is closed. */
    synchronized void retire() {
        started = false;
        retired.countDown();
    }

    private void run() {
        try (reader) {
            while (!isRetired()) {
                try {
                    handler.handle(reader.claim(QueueReader.FOREVER)
                            .orElseThrow(this::readerClosed)
                            .delivery());
                } catch (QSpaceException e) {
                    survive(Errors.translate(e), isFinal(e));
                } catch (JMSException e) {
                    survive(e, false);
                } catch (RuntimeException | Error e) {
                    survive(Errors.failed(thread.getName() + " met an error, and goes on", e), false);
                }
            }
        } finally {
            retire();
        }
    }

    private QSpaceException readerClosed() {
        return new QSpaceException(
                Reason.CLOSED, "The space has ended " + thread.getName() + "; create another consumer");
    }

    private boolean isFinal(QSpaceException failure) {
        return failure.reason() == Reason.CLOSED
                || failure.reason() == Reason.UNKNOWN_QUEUE
                || !session.work().space().isUsable();
    }

    private void survive(JMSException failure, boolean last) {
        if (isRetired()) {
            return;
        }
        session.connection().alarms().report(failure);
        if (last) {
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
}
