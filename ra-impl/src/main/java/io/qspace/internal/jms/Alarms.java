package io.qspace.internal.jms;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import jakarta.jms.ExceptionListener;
import jakarta.jms.JMSException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Tells a connection's exception listener, or else the log, of failures that no caller hears of. Thread-safe. */
final class Alarms {
    private static final Logger LOG = System.getLogger(Alarms.class.getName());

    private final Callbacks calls = new Callbacks("qspace-jms-exception");
    private final AtomicBoolean lossReported = new AtomicBoolean();
    private volatile @Nullable ExceptionListener listener;
    private volatile boolean silenced;

    @Nullable
    ExceptionListener listener() {
        return listener;
    }

    void listener(@Nullable ExceptionListener replacement) {
        listener = replacement;
    }

    /** The loss of the space is told once. */
    void report(JMSException failure) {
        if (silenced || (isLoss(failure.getCause()) && lossReported.getAndSet(true))) {
            return;
        }
        ExceptionListener current = listener;
        if (current == null) {
            LOG.log(Level.WARNING, "A connection with no exception listener met an error", failure);
        } else {
            calls.submit(() -> current.onException(failure));
        }
    }

    /** For a failure that its caller is told of. A pool still needs to learn that the whole connection is lost. */
    void reportIfLoss(QSpaceException failure) {
        if (isLoss(failure)) {
            report(Errors.translate(failure));
        }
    }

    void silence() {
        silenced = true;
    }

    private static boolean isLoss(@Nullable Throwable cause) {
        return cause instanceof QSpaceException failure
                && (failure.reason() == Reason.UNAVAILABLE || failure.reason() == Reason.OUTCOME_UNKNOWN);
    }
}
