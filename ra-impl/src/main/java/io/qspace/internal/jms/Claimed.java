package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.trace.Tracing;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** A message that a reader has set aside for a listener. */
record Claimed(QueueReader reader, Delivery delivery) {
    private static final Logger LOG = System.getLogger(Claimed.class.getName());

    /** The reader is the session's, and the caller holds the session's turn. */
    void deliver(JmsSession session, MessageListener listener) {
        SessionWork work = session.work();
        Message message = session.received(delivery);
        boolean automatic = work.acceptForListener(reader);
        boolean succeeded = false;
        try {
            succeeded = call(listener, message);
        } finally {
            // Left open, the transaction would be committed by the next listener that succeeds.
            if (automatic && succeeded) {
                work.commit();
            } else if (automatic) {
                work.rollback();
            }
        }
    }

    private boolean call(MessageListener listener, Message message) {
        Tracing.Handling handling = Tracing.handle(delivery);
        try {
            listener.onMessage(message);
            return true;
        } catch (Throwable failure) {
            handling.failed("threw");
            LOG.log(Level.WARNING, "The listener failed on " + message, failure);
            reader.fail(failure.toString());
            return false;
        } finally {
            handling.close();
        }
    }
}
