package io.qspace.internal.jms;

import io.qspace.api.Match;
import io.qspace.internal.port.QueueReader;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import org.jspecify.annotations.Nullable;

/** What a consumer or browser reads. */
record Source(Queue queue, String name, Match match) {
    static Source of(Destination destination, @Nullable String selector) throws JMSException {
        String name = JmsQueue.nameOf(destination);
        return new Source((Queue) destination, name, selector == null ? Match.any() : Match.selector(selector));
    }

    @Nullable
    String selector() {
        return match.selector().orElse(null);
    }

    QueueReader open(SessionWork work) {
        return work.space().openReader(name, match);
    }

    @Override
    public String toString() {
        return name;
    }
}
