package io.qspace.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import jakarta.jms.BytesMessage;
import jakarta.jms.InvalidDestinationException;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.MessageEOFException;
import jakarta.jms.MessageFormatException;
import jakarta.jms.MessageNotReadableException;
import jakarta.jms.MessageNotWriteableException;
import jakarta.jms.ObjectMessage;
import jakarta.jms.Queue;
import jakarta.jms.StreamMessage;
import jakarta.jms.TextMessage;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyTest extends SpaceFixture {
    private static final List<Object> EVERY_TYPE =
            Arrays.asList(true, (byte) 1, (short) 2, 'c', 3, 4L, 5f, 6d, "sëven😀", new byte[] {8}, null);

    @Test
    void textStaysTextEvenWhenEmptyOrNull() throws JMSException {
        for (String text : Arrays.asList("grüße 😀", "", null)) {
            assertThat(roundTrip(session.createTextMessage(text), TextMessage.class)
                            .getText())
                    .isEqualTo(text);
        }
    }

    @Test
    void emptyBodiesKeepTheirTypeAndReadAsNull() throws JMSException {
        assertThat(roundTrip(session.createBytesMessage(), BytesMessage.class).getBody(Date.class))
                .isNull();
        assertThat(roundTrip(session.createMapMessage(), MapMessage.class).getBody(Date.class))
                .isNull();
        assertThat(roundTrip(session.createObjectMessage(), ObjectMessage.class).getBody(Date.class))
                .isNull();
        assertThat(roundTrip(session.createMessage(), Message.class))
                .isNotInstanceOfAny(TextMessage.class, BytesMessage.class);
    }

    @Test
    void aMapKeepsEveryType() throws JMSException {
        MapMessage map = session.createMapMessage();
        for (int i = 0; i < EVERY_TYPE.size(); i++) {
            map.setObject("v" + i, EVERY_TYPE.get(i));
        }

        Map<?, ?> body = roundTrip(map, MapMessage.class).getBody(Map.class);

        assertThat(body.values().toArray()).isEqualTo(EVERY_TYPE.toArray());
    }

    @Test
    void aStreamKeepsEveryType() throws JMSException {
        StreamMessage stream = session.createStreamMessage();
        for (Object value : EVERY_TYPE) {
            stream.writeObject(value);
        }

        StreamMessage received = roundTrip(stream, StreamMessage.class);

        for (Object value : EVERY_TYPE) {
            assertThat(received.readObject()).isEqualTo(value);
        }
        assertThrows(MessageEOFException.class, received::readObject);
        assertThat(received.isBodyAssignableTo(Object.class)).isFalse();
    }

    @Test
    void theStoredFormOfAStreamIsFixed() throws JMSException {
        StreamMessage stream = session.createStreamMessage();
        for (Object value : EVERY_TYPE) {
            stream.writeObject(value instanceof String ? "é" : value);
        }
        send(stream);

        Delivery stored = queues.peek("ORDERS", Match.any()).orElseThrow();

        assertThat(stored.envelope().contentType()).contains("application/vnd.qspace.stream");
        assertThat(HexFormat.of().formatHex(stored.bytes()))
                .isEqualTo(
                        "01 0101 0201 030002 040063 0500000003 060000000000000004 0740a00000 084018000000000000 0900000002c3a9 0a0000000108 00"
                                .replace(" ", ""));
    }

    @Test
    void bytesAreLaidOutAsDataOutputDoes() throws Exception {
        BytesMessage bytes = session.createBytesMessage();
        for (Object value : EVERY_TYPE.subList(0, 10)) {
            bytes.writeObject(value);
        }

        BytesMessage received = roundTrip(bytes, BytesMessage.class);

        DataInput in = new DataInputStream(new ByteArrayInputStream(received.getBody(byte[].class)));
        assertThat(received.readBoolean()).isEqualTo(in.readBoolean()).isTrue();
        assertThat(received.readUnsignedByte()).isEqualTo(in.readUnsignedByte()).isEqualTo(1);
        assertThat(received.readUnsignedShort())
                .isEqualTo(in.readUnsignedShort())
                .isEqualTo(2);
        assertThat(received.readChar()).isEqualTo(in.readChar()).isEqualTo('c');
        assertThat(received.readInt()).isEqualTo(in.readInt()).isEqualTo(3);
        assertThat(received.readLong()).isEqualTo(in.readLong()).isEqualTo(4);
        assertThat(received.readFloat()).isEqualTo(in.readFloat()).isEqualTo(5);
        assertThat(received.readDouble()).isEqualTo(in.readDouble()).isEqualTo(6);
        assertThat(received.readUTF()).isEqualTo(in.readUTF()).isEqualTo("sëven😀");
        assertThrows(MessageEOFException.class, received::readInt, received::readUTF);
        assertThat(received.readBytes(new byte[4])).isEqualTo(1);
        assertThat(received.readBytes(new byte[4])).isEqualTo(-1);
    }

    @Test
    void valuesConvertAsTheTableSays() throws JMSException {
        MapMessage map = session.createMapMessage();
        map.setShort("short", (short) 7);
        map.setString("text", "12");
        map.setFloat("float", 1.5f);
        map.setBytes("bytes", new byte[] {1, 2, 3}, 1, 2);

        assertThat(map.getLong("short")).isEqualTo(7);
        assertThat(map.getString("short")).isEqualTo("7");
        assertThat(map.getByte("text")).isEqualTo((byte) 12);
        assertThat(map.getDouble("float")).isEqualTo(1.5);
        assertThat(map.getBytes("bytes")).containsExactly(2, 3);
        assertThat(map.getBoolean("absent")).isFalse();
        assertThrows(
                MessageFormatException.class,
                () -> map.getByte("short"),
                () -> map.getDouble("short"),
                () -> map.getInt("float"),
                () -> map.getChar("text"),
                () -> map.getBytes("text"),
                () -> map.getString("bytes"),
                () -> map.setObject("list", List.of()),
                () -> map.getBody(String.class));
        assertThrows(NumberFormatException.class, () -> map.getInt("absent"));
        assertThrows(NullPointerException.class, () -> map.getFloat("absent"), () -> map.getChar("absent"));
        assertThrows(IllegalArgumentException.class, () -> map.setInt("", 1), () -> map.setInt(null, 1));
    }

    @Test
    void aFailedReadOfAStreamCanBeRepeatedAsAnotherType() throws JMSException {
        StreamMessage stream = session.createStreamMessage();
        stream.writeString("pi");
        stream.reset();

        assertThrows(NumberFormatException.class, stream::readFloat);
        assertThrows(MessageFormatException.class, stream::readChar, () -> stream.readBytes(new byte[1]));
        assertThat(stream.readString()).isEqualTo("pi");
    }

    @Test
    void aStreamHandsOutAByteArrayInPieces() throws JMSException {
        StreamMessage stream = session.createStreamMessage();
        stream.writeBytes(new byte[] {1, 2, 3, 4});
        stream.writeBytes(new byte[0]);
        stream.writeObject(null);
        stream.writeInt(9);
        stream.reset();
        byte[] buffer = new byte[2];

        assertThat(stream.readBytes(buffer)).isEqualTo(2);
        assertThrows(MessageFormatException.class, stream::readObject);
        assertThat(stream.readBytes(buffer)).isEqualTo(2);
        assertThat(buffer).containsExactly(3, 4);
        assertThat(List.of(stream.readBytes(buffer), stream.readBytes(buffer), stream.readBytes(buffer)))
                .containsExactly(-1, 0, -1);
        assertThat(stream.readInt()).isEqualTo(9);
    }

    @Test
    void aByteArrayThatFilledTheBufferExactlyCountsAsRead() throws JMSException {
        StreamMessage stream = session.createStreamMessage();
        stream.writeBytes(new byte[] {1, 2});
        stream.writeInt(3);
        stream.reset();

        assertThat(stream.readBytes(new byte[2])).isEqualTo(2);
        assertThat(stream.readInt()).isEqualTo(3);
    }

    @Test
    void aMapsBodyIsOnlyAMap() throws JMSException {
        MapMessage map = session.createMapMessage();
        map.setInt("a", 1);

        assertThat(map.isBodyAssignableTo(Map.class)).isTrue();
        assertThat(map.isBodyAssignableTo(Serializable.class)).isFalse();
        assertThrows(MessageFormatException.class, () -> map.getBody(Serializable.class));
    }

    @Test
    void aReceivedBodyIsReadOnlyAndAClearedOneWriteOnly() throws JMSException {
        TextMessage text = roundTrip(session.createTextMessage("a"), TextMessage.class);
        BytesMessage bytes = roundTrip(session.createBytesMessage(), BytesMessage.class);
        MapMessage map = roundTrip(session.createMapMessage(), MapMessage.class);
        StreamMessage stream = roundTrip(session.createStreamMessage(), StreamMessage.class);
        ObjectMessage object = roundTrip(session.createObjectMessage(1), ObjectMessage.class);
        Step[] writes = {
            () -> text.setText("b"),
            () -> bytes.writeInt(1),
            () -> map.setInt("a", 1),
            () -> stream.writeInt(1),
            () -> object.setObject(2)
        };

        assertThrows(MessageNotWriteableException.class, writes);
        for (Message message : List.of(text, bytes, map, stream, object)) {
            message.clearBody();
        }
        Arrays.stream(writes).forEach(SpaceFixture::unchecked);
        assertThrows(MessageNotReadableException.class, bytes::readInt, bytes::getBodyLength, stream::readInt);
    }

    @Test
    void aHalfReadMessageIsForwardedWhole() throws JMSException {
        queues.enqueue("ORDERS", Envelope.bytes(new byte[] {1, 2, 3}));
        BytesMessage received = (BytesMessage) receive();
        received.readByte();

        assertThat(roundTrip(received, BytesMessage.class).getBody(byte[].class))
                .containsExactly(1, 2, 3);
    }

    @Test
    void illFormedTextIsRefusedRatherThanAltered() throws JMSException {
        MapMessage map = session.createMapMessage();
        map.setString("a", "\ud800");

        assertThrows(MessageFormatException.class, () -> send("\ud800"), () -> send(map));
        assertThat(queues.depth("ORDERS")).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "02",
                "017f",
                "010500",
                "01097fffffff",
                "0109ffffffff",
                "010900000001ff00",
                "010000",
                "01090000000161"
            })
    void aMalformedMapArrivesAsBytes(String hex) throws JMSException {
        byte[] body = HexFormat.of().parseHex(hex);
        queues.enqueue("ORDERS", Envelope.bytes(body).contentType("application/vnd.qspace.map"));

        BytesMessage received = (BytesMessage) receive();

        assertThat(received.getBodyLength()).isEqualTo(body.length);
        assertThat(received.getStringProperty("JMS_QSpace_ContentType")).isEqualTo("application/vnd.qspace.map");
    }

    @Test
    void messagesOfAnotherProviderAreSentAndStamped() throws JMSException {
        BytesMessage bytes = session.createBytesMessage();
        bytes.writeInt(1);
        MapMessage map = session.createMapMessage();
        map.setInt("a", 2);
        StreamMessage stream = session.createStreamMessage();
        stream.writeInt(3);
        TextMessage text = foreign(session.createTextMessage("four"), TextMessage.class);
        Queue replies = () -> "REPLIES";
        text.setJMSReplyTo(replies);
        text.setIntProperty("n", 5);

        assertThat(roundTrip(foreign(bytes, BytesMessage.class), BytesMessage.class)
                        .readInt())
                .isEqualTo(1);
        assertThat(roundTrip(foreign(map, MapMessage.class), MapMessage.class).getInt("a"))
                .isEqualTo(2);
        assertThat(roundTrip(foreign(stream, StreamMessage.class), StreamMessage.class)
                        .readInt())
                .isEqualTo(3);
        assertThat(roundTrip(foreign(session.createObjectMessage(6L), ObjectMessage.class), ObjectMessage.class)
                        .getObject())
                .isEqualTo(6L);
        TextMessage received = roundTrip(text, TextMessage.class);
        assertThat(received.getText()).isEqualTo("four");
        assertThat(received.getIntProperty("n")).isEqualTo(5);
        assertThat(received.getJMSReplyTo()).isEqualTo(session.createQueue("REPLIES"));
        assertThat(text.getJMSMessageID()).isEqualTo(received.getJMSMessageID());
    }

    @Test
    void aReplyAddressThatMeansNothingHereIsLeftOutOnlyOfAnotherProvidersMessage() throws JMSException {
        Message ours = session.createMessage();
        ours.setJMSReplyTo((Queue) () -> "ID:host:1:1");

        assertThrows(InvalidDestinationException.class, () -> send(ours));
        assertThat(roundTrip(foreign(ours, Message.class), Message.class).getJMSReplyTo())
                .isNull();
    }

    @Test
    void anotherProvidersCorrelationIdIsKeptInWhicheverFormItOffers() throws JMSException {
        byte[] id = {0, -1};
        JMSException otherForm = new JMSException("The id has the other form");

        assertThat(roundTrip(correlated(null, id), Message.class).getJMSCorrelationIDAsBytes())
                .isEqualTo(id);
        assertThat(roundTrip(correlated(otherForm, id), Message.class).getJMSCorrelationIDAsBytes())
                .isEqualTo(id);
        assertThat(roundTrip(correlated("text", otherForm), Message.class).getJMSCorrelationID())
                .isEqualTo("text");
        for (Exception refusal : List.of(otherForm, new UnsupportedOperationException())) {
            assertThat(roundTrip(correlated(null, refusal), Message.class).getJMSCorrelationID())
                    .isNull();
        }
        assertThrows(JMSException.class, () -> send(correlated(otherForm, new UnsupportedOperationException())));
    }

    /** Another provider's message, whose two getters of the correlation id return or throw these. */
    private Message correlated(Object asText, Object asBytes) throws JMSException {
        Message plain = session.createMessage();
        return (Message) Proxy.newProxyInstance(
                Message.class.getClassLoader(), new Class<?>[] {Message.class}, (proxy, method, arguments) -> {
                    Object answer = switch (method.getName()) {
                        case "getJMSCorrelationID" -> asText;
                        case "getJMSCorrelationIDAsBytes" -> asBytes;
                        default -> method.invoke(plain, arguments);
                    };
                    if (answer instanceof Exception refusal) {
                        throw refusal;
                    }
                    return answer;
                });
    }

    private static <M extends Message> M foreign(M message, Class<M> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(message, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
