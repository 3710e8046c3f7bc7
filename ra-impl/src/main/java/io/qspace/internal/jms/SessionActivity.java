package io.qspace.internal.jms;

import jakarta.jms.IllegalStateException;
import jakarta.jms.JMSException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What goes on in a session and must be stopped, or waited for, from outside it: consumers, browsers and callbacks.
 * Thread-safe. The monitor keeps a new consumer from missing a change of flow.
 */
final class SessionActivity {
    private final Turn turn = new Turn();
    private final Callbacks completions = new Callbacks("qspace-jms-completion");
    private final Set<Receiver> consumers = ConcurrentHashMap.newKeySet();
    private final Set<JmsBrowser> browsers = ConcurrentHashMap.newKeySet();

    private Flow flow = Flow.STOPPED;
    private boolean closing;

    synchronized void add(Receiver consumer) {
        consumer.flow(flow);
        consumers.add(consumer);
    }

    void add(JmsBrowser browser) {
        browsers.add(browser);
    }

    void closeAll() {
        consumers.forEach(Receiver::close);
        browsers.forEach(JmsBrowser::close);
    }

    Turn turn() {
        return turn;
    }

    Callbacks completions() {
        return completions;
    }

    boolean hasConsumerOn(String name) {
        return consumers.stream()
                .anyMatch(consumer -> consumer.source().address().name().equals(name));
    }

    void remove(Receiver consumer) {
        consumers.remove(consumer);
    }

    void remove(JmsBrowser browser) {
        browsers.remove(browser);
    }

    synchronized void flow(Flow next) {
        flow = closing && next == Flow.STARTED ? Flow.STOPPING : next;
        consumers.forEach(consumer -> consumer.flow(flow));
    }

    synchronized boolean isStarted() {
        return flow == Flow.STARTED;
    }

    /** The first step of closing: no listener is called again, and waiting receives return null. */
    synchronized void endDelivery() {
        closing = true;
        flow(flow);
        consumers.forEach(Receiver::endReceives);
    }

    void awaitListener() {
        turn.awaitReturn();
    }

    void awaitCallbacks() {
        awaitListener();
        completions.drain();
    }

    void requireOutsideListener(String action) throws JMSException {
        if (turn.isCurrentThread()) {
            throw new IllegalStateException("A message listener cannot " + action + "; do that on another thread");
        }
    }

    void requireOutsideCompletion(String action) throws JMSException {
        if (completions.isCurrentThread()) {
            throw new IllegalStateException("A completion listener cannot " + action + "; do that on another thread");
        }
    }

    void requireOutsideCallbacks(String action) throws JMSException {
        requireOutsideListener(action);
        requireOutsideCompletion(action);
    }
}
