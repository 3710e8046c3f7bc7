package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import jakarta.jms.JMSException;
import jakarta.jms.ObjectMessage;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A message whose body is a serialized object. It stays bytes until it is asked for, so anyone can forward it. */
final class JmsObjectMessage extends JmsMessage implements ObjectMessage {
    static final String CONTENT_TYPE = "application/vnd.qspace.object";

    private byte @Nullable [] serialized;

    /** The bytes were made from an object of the caller's own, so they need no allow-list. */
    private boolean trusted;

    JmsObjectMessage(byte @Nullable [] received) {
        serialized = received;
    }

    static JmsObjectMessage of(@Nullable Serializable object) throws JMSException {
        JmsObjectMessage message = new JmsObjectMessage(null);
        message.setObject(object);
        return message;
    }

    @Override
    Envelope encodeBody() {
        return (serialized == null ? Envelope.empty() : Envelope.bytes(serialized)).contentType(CONTENT_TYPE);
    }

    @Override
    @Nullable
    Object body() throws JMSException {
        return getObject();
    }

    @Override
    public void clearBody() {
        super.clearBody();
        serialized = null;
    }

    @Override
    public void setObject(@Nullable Serializable object) throws JMSException {
        requireWritableBody();
        serialized = object == null ? null : Serialization.write(object);
        trusted = true;
    }

    @Override
    public @Nullable Serializable getObject() throws JMSException {
        if (serialized == null) {
            return null;
        }
        return trusted ? Serialization.readOwn(serialized) : Serialization.readAllowed(serialized);
    }
}
