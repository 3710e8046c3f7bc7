package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import jakarta.jms.JMSException;
import jakarta.jms.TextMessage;
import org.jspecify.annotations.Nullable;

/** A message whose body is text. */
final class JmsTextMessage extends JmsMessage implements TextMessage {
    /** Marks a message whose text is null, which would otherwise be read back as a plain message. */
    static final String NULL_CONTENT_TYPE = "application/vnd.qspace.null-text";

    private @Nullable String text;

    JmsTextMessage(@Nullable String text) {
        this.text = text;
    }

    @Override
    Envelope encodeBody() {
        return text == null ? Envelope.empty().contentType(NULL_CONTENT_TYPE) : Envelope.text(text);
    }

    @Override
    @Nullable
    Object body() {
        return text;
    }

    @Override
    public void clearBody() {
        super.clearBody();
        text = null;
    }

    @Override
    public void setText(@Nullable String text) throws JMSException {
        requireWritableBody();
        this.text = text;
    }

    @Override
    public @Nullable String getText() {
        return text;
    }
}
