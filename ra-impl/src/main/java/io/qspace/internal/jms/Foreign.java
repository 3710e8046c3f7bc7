package io.qspace.internal.jms;

import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;

/** Reads the messages of other providers, through the interfaces alone. */
final class Foreign {
    private static final int CHUNK_BYTES = 8192;

    private Foreign() {}

    /** Copies the body, the correlation id and the type. A bytes or stream message is left reset. */
    static JmsMessage copyOf(Message foreign) throws JMSException {
        JmsMessage copy = copyOfBody(foreign);
        copy.setJMSType(foreign.getJMSType());
        try {
            copy.setJMSCorrelationID(foreign.getJMSCorrelationID());
        } catch (JMSException notText) {
            copy.setJMSCorrelationIDAsBytes(binaryCorrelationId(foreign).orElseThrow(() -> notText));
        }
        if (copy.getJMSCorrelationID() == null) {
            binaryCorrelationId(foreign).ifPresent(copy::setJMSCorrelationIDAsBytes);
        }
        return copy;
    }

    static List<String> names(Enumeration<?> names) {
        return Collections.list(names).stream().map(String.class::cast).toList();
    }

    /** A provider need not have binary ids, and some refuse to give a missing one. */
    private static Optional<byte[]> binaryCorrelationId(Message foreign) {
        try {
            return Optional.ofNullable(foreign.getJMSCorrelationIDAsBytes()).filter(id -> id.length > 0);
        } catch (JMSException | UnsupportedOperationException none) {
            return Optional.empty();
        }
    }

    private static JmsMessage copyOfBody(Message foreign) throws JMSException {
        if (foreign instanceof TextMessage text) {
            return new JmsTextMessage(text.getText());
        } else if (foreign instanceof ObjectMessage object) {
            return JmsObjectMessage.of(object.getObject());
        } else if (foreign instanceof BytesMessage bytes) {
            return copyOfBytes(bytes);
        } else if (foreign instanceof MapMessage map) {
            return copyOfMap(map);
        } else if (foreign instanceof StreamMessage stream) {
            return copyOfStream(stream);
        }
        return new JmsMessage();
    }

    /** Reads to the end, since the length that a compressed or streamed body reports need not be its own. */
    private static JmsMessage copyOfBytes(BytesMessage foreign) throws JMSException {
        JmsBytesMessage copy = new JmsBytesMessage();
        byte[] chunk = new byte[CHUNK_BYTES];
        foreign.reset();
        for (int count = foreign.readBytes(chunk); count > 0; count = foreign.readBytes(chunk)) {
            copy.writeBytes(chunk, 0, count);
        }
        foreign.reset();
        return copy;
    }

    private static JmsMessage copyOfMap(MapMessage foreign) throws JMSException {
        JmsMapMessage copy = new JmsMapMessage();
        for (String name : names(foreign.getMapNames())) {
            copy.setObject(name, foreign.getObject(name));
        }
        return copy;
    }

    private static JmsMessage copyOfStream(StreamMessage foreign) throws JMSException {
        JmsStreamMessage copy = new JmsStreamMessage();
        foreign.reset();
        try {
            while (true) {
                copy.writeObject(foreign.readObject());
            }
        } catch (MessageEOFException end) {
            foreign.reset();
            return copy;
        }
    }
}
