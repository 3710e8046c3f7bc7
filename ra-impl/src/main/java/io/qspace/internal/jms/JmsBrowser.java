package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Queue;
import jakarta.jms.QueueBrowser;
import java.util.Enumeration;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A browser. Each enumeration walks the live queue with a reader of its own, one message at a time. */
final class JmsBrowser implements QueueBrowser {
    private final JmsSession session;
    private final Source source;
    private final Set<QueueReader> readers = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    private JmsBrowser(JmsSession session, Source source) {
        this.session = session;
        this.source = source;
    }

    static JmsBrowser open(JmsSession session, Queue queue, @Nullable String selector) throws JMSException {
        JmsBrowser browser = new JmsBrowser(session, new QueueSource(queue, Address.of(queue), selector));
        browser.openReader().close();
        session.activity().add(browser);
        return browser;
    }

    @Override
    public Queue getQueue() throws JMSException {
        requireOpen();
        return (Queue) source.destination();
    }

    @Override
    public @Nullable String getMessageSelector() throws JMSException {
        requireOpen();
        return source.selector();
    }

    @Override
    public Enumeration<Message> getEnumeration() throws JMSException {
        requireOpen();
        QueueReader reader = openReader();
        readers.add(reader);
        return new Walk(reader);
    }

    @Override
    public void close() {
        closed = true;
        readers.forEach(this::finish);
        session.activity().remove(this);
    }

    private QueueReader openReader() throws JMSException {
        return session.connection().call(() -> source.open(session.work().space(), Access.BROWSE));
    }

    private void finish(QueueReader reader) {
        readers.remove(reader);
        reader.close();
    }

    private void requireOpen() throws JMSException {
        if (closed) {
            throw Errors.closed("browser");
        }
    }

    @SuppressWarnings("JdkObsolete") // The specification asks for an enumeration.
    private final class Walk implements Enumeration<Message> {
        private final QueueReader reader;
        private Optional<Delivery> next = Optional.empty();

        Walk(QueueReader reader) {
            this.reader = reader;
        }

        @Override
        public boolean hasMoreElements() {
            if (next.isEmpty() && readers.contains(reader)) {
                next = Errors.callUnchecked(() -> session.connection().call(reader::browse));
                if (next.isEmpty()) {
                    finish(reader);
                }
            }
            return next.isPresent();
        }

        @Override
        public Message nextElement() {
            if (!hasMoreElements()) {
                throw new NoSuchElementException("There are no more messages to browse on " + source);
            }
            Delivery delivery = next.orElseThrow();
            next = Optional.empty();
            return Incoming.message(delivery, session.connection().temporaries(), () -> {});
        }
    }
}
