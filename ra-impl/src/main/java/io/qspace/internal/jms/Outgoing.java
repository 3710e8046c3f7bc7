package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import jakarta.jms.Destination;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a message of any provider into an envelope. */
final class Outgoing {
    private static final Logger LOG = System.getLogger(Outgoing.class.getName());

    private Outgoing() {}

    static Message require(@Nullable Message message) throws MessageFormatException {
        if (message == null) {
            throw new MessageFormatException("The message is null; give one");
        }
        return message;
    }

    static Envelope envelope(Message message) throws JMSException {
        try {
            JmsMessage own = message instanceof JmsMessage ours ? ours : Foreign.copyOf(message);
            return withProperties(withReplyTo(bodyAndHeaders(own), message), message);
        } catch (QSpaceException e) {
            throw e.reason() == Reason.INVALID_ARGUMENT
                    ? Errors.badFormat(String.valueOf(e.getMessage()), e)
                    : Errors.translate(e);
        }
    }

    /** A completion listener expects to read the body. Another provider's was reset when it was copied. */
    static void makeReadable(Message sent) {
        if (sent instanceof JmsBytesMessage bytes) {
            bytes.reset();
        } else if (sent instanceof JmsStreamMessage stream) {
            stream.reset();
        }
    }

    private static Envelope bodyAndHeaders(JmsMessage message) throws JMSException {
        Envelope envelope = message.encodeBody();
        byte[] binaryId = message.hasBinaryCorrelationId() ? message.getJMSCorrelationIDAsBytes() : null;
        String textId = message.getJMSCorrelationID();
        if (binaryId != null) {
            envelope = envelope.correlationId(binaryId);
        } else if (textId != null) {
            envelope = envelope.correlationId(textId);
        }
        String type = message.getJMSType();
        return type == null ? envelope : envelope.type(type);
    }

    /** Another provider's message must be taken, even if its reply address means nothing here. */
    private static Envelope withReplyTo(Envelope envelope, Message message) throws JMSException {
        Destination replyTo = message.getJMSReplyTo();
        try {
            return replyTo == null
                    ? envelope
                    : envelope.replyTo(Address.of(replyTo).target());
        } catch (InvalidDestinationException e) {
            if (message instanceof JmsMessage || replyTo instanceof JmsDestination) {
                throw e;
            }
            LOG.log(Level.WARNING, "Another provider''s message is sent without its JMSReplyTo: {0}", e.getMessage());
            return envelope;
        }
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
            if (FieldProperty.isOne(name)) {
                envelope = new FieldProperty(name, value).applyTo(envelope, message);
            } else {
                plain.put(name, value);
            }
        }
        return plain.isEmpty() ? envelope : envelope.properties(plain);
    }
}
