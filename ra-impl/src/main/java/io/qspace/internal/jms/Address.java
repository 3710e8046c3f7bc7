package io.qspace.internal.jms;

import static io.qspace.internal.port.Address.QUEUE_SCHEME;
import static io.qspace.internal.port.Address.TOPIC_SCHEME;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.port.Command;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.Topic;
import org.jspecify.annotations.Nullable;

/**
 * A destination's name, taken apart: a plain name, {@code queue://SPACE/QUEUE?OPTIONS} or {@code topic://TOPIC?OPTIONS}.
 *
 * @param space empty for the connection's own
 * @param options as written, and empty for none; see {@link AddressOptions}
 */
public record Address(boolean isTopic, String space, String name, String options) {

    /** Returns the well-formed address of a destination of any provider. */
    public static Address of(@Nullable Destination destination) throws JMSException {
        if (destination instanceof Queue queue && !(destination instanceof Topic && queue.getQueueName() == null)) {
            return ofQueue(queue.getQueueName());
        }
        if (destination instanceof Topic topic) {
            return ofTopic(topic.getTopicName());
        }
        throw new InvalidDestinationException("The destination is " + destination + "; give a queue or a topic");
    }

    public static Address ofQueue(@Nullable String text) throws JMSException {
        return split(false, text == null ? "" : text).checked();
    }

    public static Address ofTopic(@Nullable String text) throws JMSException {
        return split(true, text == null ? "" : text).checked();
    }

    /** Reads an address as the space gives it, which has no options. */
    static Address ofTarget(String target) {
        return target.startsWith(TOPIC_SCHEME) ? topic(target.substring(TOPIC_SCHEME.length())) : split(false, target);
    }

    static Address topic(String name) {
        return new Address(true, "", name, "");
    }

    /** Checks nothing. What is not a URI of the right kind is taken for a plain name. */
    static Address split(boolean isTopic, String text) {
        String scheme = isTopic ? TOPIC_SCHEME : QUEUE_SCHEME;
        if (!text.startsWith(scheme)) {
            return new Address(isTopic, "", text, "");
        }
        int question = text.indexOf('?');
        String path = text.substring(scheme.length(), question < 0 ? text.length() : question);
        String options = question < 0 ? "" : text.substring(question + 1);
        int slash = isTopic ? -1 : path.indexOf('/');
        return new Address(isTopic, path.substring(0, Math.max(slash, 0)), path.substring(slash + 1), options);
    }

    /** Returns the address as the space takes it. */
    public String target() {
        return isTopic || !space.isEmpty() ? uri() : name;
    }

    boolean isTemporary() {
        return Command.QueueStatus.isTemporary(name);
    }

    /** Returns the shortest text that reads back as this address. */
    @Override
    public String toString() {
        if (!options.isEmpty()) {
            return uri() + "?" + options;
        }
        return space.isEmpty() && !name.startsWith(TOPIC_SCHEME) ? name : uri();
    }

    private String uri() {
        return isTopic ? TOPIC_SCHEME + name : QUEUE_SCHEME + space + "/" + name;
    }

    private Address checked() throws JMSException {
        if (name.startsWith(isTopic ? QUEUE_SCHEME : TOPIC_SCHEME)) {
            throw new InvalidDestinationException("'%s' is not a %s; use %s"
                    .formatted(name, isTopic ? "topic" : "queue", isTopic ? "createQueue" : "createTopic"));
        }
        AddressOptions.of(this);
        try {
            if (isTopic || !space.isEmpty()) {
                Envelope.empty().replyTo(target());
            } else {
                QueueDefinition.named(name);
            }
        } catch (QSpaceException e) {
            throw Errors.badDestination(e);
        }
        return this;
    }
}
