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

/** Reads the messages of other providers, through the interfaces alone. */
final class Foreign {
    private static final int CHUNK_BYTES = 8192;

    private Foreign() {}

    /** A bytes or stream message is left reset. */
    static JmsMessage copyOfBody(Message foreign) throws JMSException {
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

    static List<String> names(Enumeration<?> names) {
        return Collections.list(names).stream().map(String.class::cast).toList();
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
