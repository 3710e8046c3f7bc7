package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatRuntimeException;
import jakarta.jms.MessageListener;
import jakarta.jms.Queue;
import jakarta.jms.QueueReceiver;
import jakarta.jms.Topic;
import jakarta.jms.TopicSubscriber;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A consumer. Nothing is prefetched. The monitor guards the fields and is not held while a receive waits. */
final class JmsConsumer implements QueueReceiver, TopicSubscriber, Receiver {
    private interface Read<T> {
        Optional<T> from(QueueReader reader);
    }

    private final JmsSession session;
    private final Source source;

    /** In a container it is open only during a receive, since the handle may have another link by the next. */
    private @Nullable QueueReader reader;

    private @Nullable ListenerLoop loop;
    private @Nullable Thread receiver;
    private Flow flow = Flow.STOPPED;
    private boolean receivesEnded;
    private boolean closed;

    JmsConsumer(JmsSession session, Source source, QueueReader first) {
        this.session = session;
        this.source = source;
        adopt(first);
        closeReaderInContainer();
    }

    /** Zero means no limit. */
    static Duration waitOf(long timeoutMillis) {
        return timeoutMillis == 0 ? QueueReader.FOREVER : Duration.ofMillis(Math.max(timeoutMillis, 0));
    }

    @Override
    public Queue getQueue() throws JMSException {
        requireOpen();
        return JmsDestination.as(Queue.class, source.destination());
    }

    @Override
    public Topic getTopic() throws JMSException {
        requireOpen();
        return JmsDestination.as(Topic.class, source.destination());
    }

    @Override
    public boolean getNoLocal() throws JMSException {
        requireOpen();
        return source.isNoLocal();
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        requireOpen();
        return source.selector();
    }

    @Override
    public synchronized @Nullable MessageListener getMessageListener() throws JMSException {
        requireOpen();
        return loop == null ? null : loop.listener();
    }

    @Override
    public void setMessageListener(@Nullable MessageListener listener) throws JMSException {
        requireOpen();
        session.connection().requireStandalone("setMessageListener");
        if (listener == null) {
            stopListening();
        } else {
            listen(listener);
        }
    }

    @Override
    public @Nullable Message receive() throws JMSException {
        return receive(QueueReader.FOREVER);
    }

    @Override
    public @Nullable Message receive(long timeoutMillis) throws JMSException {
        return receive(waitOf(timeoutMillis));
    }

    @Override
    public @Nullable Message receiveNoWait() throws JMSException {
        return receive(Duration.ZERO);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            endReceives();
            Monitors.awaitUninterruptibly(
                    this, () -> receiver == null || Thread.currentThread().equals(receiver));
        }
        stopListening();
        source.close(session.work());
        session.activity().remove(this);
    }

    <T> @Nullable T receiveBody(Class<T> type, Duration wait) throws JMSException {
        return read(from -> from.claim(wait).map(claim -> acceptBody(claim.delivery(), type, from)))
                .orElse(null);
    }

    @Override
    public Source source() {
        return source;
    }

    @Override
    public synchronized void flow(Flow next) {
        flow = next;
        if (loop != null) {
            loop.flow(next);
        }
        if (reader != null && next == Flow.STOPPED) {
            reader.pause();
        } else if (reader != null) {
            reader.resume();
        }
    }

    @Override
    public synchronized void endReceives() {
        receivesEnded = true;
        closeReader();
    }

    private @Nullable Message receive(Duration wait) throws JMSException {
        return read(from -> session.work().receive(from, wait))
                .map(session::received)
                .orElse(null);
    }

    /** A body of the wrong type is left unread if reading would acknowledge it, and otherwise counts as received. */
    private <T> T acceptBody(Delivery delivery, Class<T> type, QueueReader from) {
        boolean accepted = !session.work().acknowledgesAtOnce();
        try {
            JmsMessage message = session.received(delivery);
            T body = Errors.findUnchecked(() -> message.getBody(type));
            if (body == null) {
                throw new MessageFormatRuntimeException(message + " has no body; read it with receive()");
            }
            accepted = true;
            return body;
        } finally {
            if (accepted) {
                session.work().accept(from);
            } else {
                from.release();
            }
        }
    }

    private <T> Optional<T> read(Read<T> read) throws JMSException {
        beginReceive();
        try {
            return session.connection().call(() -> reader().flatMap(read::from));
        } catch (IllegalStateException e) {
            // Closing the reader between a claim and its acceptance has put the message back.
            if (haveReceivesEnded()) {
                return Optional.empty();
            }
            throw e;
        } finally {
            endReceive();
        }
    }

    private synchronized void beginReceive() throws JMSException {
        requireOpen();
        if (loop != null) {
            throw new IllegalStateException(
                    "The consumer of " + source + " has a listener; remove it before receiving");
        }
        requireNoReceive();
        receiver = Thread.currentThread();
    }

    private void requireNoReceive() throws IllegalStateException {
        if (receiver != null) {
            throw new IllegalStateException(
                    "Thread '%s' is receiving from this consumer of %s; give each thread its own session"
                            .formatted(receiver.getName(), source));
        }
    }

    /** Empty once receives have ended. Opens outside the monitor, since asking for a link may call the container. */
    private Optional<QueueReader> reader() {
        synchronized (this) {
            if (reader != null || receivesEnded) {
                return Optional.ofNullable(reader);
            }
        }
        return adopt(session.openReader(source));
    }

    private synchronized Optional<QueueReader> adopt(QueueReader opened) {
        reader = opened;
        flow(flow);
        if (receivesEnded) {
            closeReader();
        }
        return Optional.ofNullable(reader);
    }

    private synchronized void endReceive() {
        receiver = null;
        notifyAll();
        closeReaderInContainer();
    }

    private synchronized boolean haveReceivesEnded() {
        return receivesEnded;
    }

    private synchronized void listen(MessageListener listener) throws JMSException {
        requireOpen();
        if (loop == null) {
            requireNoReceive();
            // The listener gets the consumer's own reader, since a queue may admit only one.
            loop = session.connection()
                    .call(() -> new ListenerLoop(
                            session, source, reader == null ? session.openReader(source) : reader, listener));
            reader = null;
            loop.flow(flow);
        } else {
            loop.listener(listener);
        }
    }

    private void stopListening() {
        ListenerLoop ending;
        synchronized (this) {
            ending = loop;
            loop = null;
        }
        if (ending != null) {
            ending.retire();
        }
    }

    private void closeReaderInContainer() {
        if (session.connection().isInContainer()) {
            closeReader();
        }
    }

    private void closeReader() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }

    private synchronized void requireOpen() throws JMSException {
        if (closed) {
            throw Errors.closed("consumer");
        }
    }
}
