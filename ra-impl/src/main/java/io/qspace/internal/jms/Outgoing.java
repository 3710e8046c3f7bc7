package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.selector.MessageFields;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a message of any provider into an envelope. */
final class Outgoing {
    private static final String IDEMPOTENCY_KEY = "JMS_QSpace_IdempotencyKey";

    private Outgoing() {}

    static Message require(@Nullable Message message) throws MessageFormatException {
        if (message == null) {
            throw new MessageFormatException("The message is null; give one");
        }
        return message;
    }

    static Envelope envelope(Message message) throws JMSException {
        try {
            JmsMessage body = message instanceof JmsMessage ours ? ours : Foreign.copyOfBody(message);
            return withProperties(withHeaders(body.encodeBody(), message), message);
        } catch (QSpaceException e) {
            throw e.reason() == Reason.INVALID_ARGUMENT
                    ? Errors.badFormat(String.valueOf(e.getMessage()), e)
                    : Errors.translate(e);
        }
    }

    private static Envelope withHeaders(Envelope body, Message message) throws JMSException {
        Envelope envelope = body;
        if (message instanceof JmsMessage ours && ours.hasBinaryCorrelationId()) {
            envelope = envelope.correlationId(message.getJMSCorrelationIDAsBytes());
        } else if (message.getJMSCorrelationID() != null) {
            envelope = envelope.correlationId(message.getJMSCorrelationID());
        }
        if (message.getJMSType() != null) {
            envelope = envelope.type(message.getJMSType());
        }
        Destination replyTo = message.getJMSReplyTo();
        return replyTo == null ? envelope : envelope.replyTo(JmsQueue.nameOf(replyTo));
    }

    /** A null property is left out: every getter and selector reads a missing one the same way. */
    private static Envelope withProperties(Envelope headers, Message message) throws JMSException {
        Envelope envelope = headers;
        Map<String, Object> plain = new LinkedHashMap<>();
        for (String name : Foreign.names(message.getPropertyNames())) {
            Object value = message.getObjectProperty(name);
            if (value == null) {
                continue;
            }
            if (MessageFields.isDerived(name) || name.equals(IDEMPOTENCY_KEY)) {
                envelope = withField(envelope, name, value);
            } else {
                plain.put(name, value);
            }
        }
        return plain.isEmpty() ? envelope : envelope.properties(plain);
    }

    private static Envelope withField(Envelope envelope, String name, Object value) throws MessageFormatException {
        String text = value.toString();
        try {
            return switch (name) {
                case MessageFields.GROUP_ID -> envelope.groupId(text);
                case MessageFields.GROUP_SEQUENCE -> envelope.groupSequence(Integer.parseInt(text));
                case MessageFields.LAST_IN_GROUP -> Conversions.toBoolean(value) ? envelope.lastInGroup() : envelope;
                case MessageFields.CONTENT_TYPE ->
                    envelope.contentType().isEmpty() ? envelope.contentType(text) : envelope;
                case MessageFields.FAILURE_QUEUE -> envelope.failTo(text);
                case IDEMPOTENCY_KEY -> envelope.onlyOnce(text);
                // The rest describe an earlier delivery of a message that is being forwarded.
                default -> envelope;
            };
        } catch (NumberFormatException e) {
            throw Errors.badFormat("Property " + name + " is '" + text + "'; give an int", e);
        }
    }
}
