package io.qspace.internal.jms;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.internal.selector.MessageFields;
import jakarta.jms.DeliveryMode;
import jakarta.jms.MessageFormatException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Presents a delivery as a received message. This cannot fail, since the message may be consumed already. */
final class Incoming {
    private static final Logger LOG = System.getLogger(Incoming.class.getName());

    private Incoming() {}

    static JmsMessage message(Delivery delivery, @Nullable Temporaries temporaries, Errors.Action acknowledgement) {
        Envelope envelope = delivery.envelope();
        Map<String, Object> properties = MessageFields.properties(delivery);
        JmsMessage message = withOurContentType(delivery);
        if (message == null) {
            message = withPlainBody(delivery);
        } else {
            properties.remove(MessageFields.CONTENT_TYPE);
        }
        message.received(delivery, properties, acknowledgement);
        message.setJMSMessageID(delivery.id().toString());
        Address sentTo = delivery.topic().map(Address::topic).orElseGet(() -> Address.ofTarget(delivery.queue()));
        message.setJMSDestination(JmsDestination.at(sentTo, temporaries));
        message.setJMSReplyTo(envelope.replyTo()
                .map(name -> JmsDestination.at(Address.ofTarget(name), temporaries))
                .orElse(null));
        message.setJMSCorrelationID(envelope.correlationId().orElse(null));
        envelope.binaryCorrelationId().ifPresent(message::setJMSCorrelationIDAsBytes);
        message.setJMSType(envelope.type().orElse(null));
        message.setJMSDeliveryMode(envelope.isPersistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT);
        message.setJMSPriority(MessageFields.priority(envelope));
        message.setJMSRedelivered(MessageFields.isRedelivered(delivery));
        message.setJMSTimestamp(delivery.enqueuedAt().toEpochMilli());
        message.setJMSDeliveryTime(MessageFields.deliveryTime(delivery));
        message.setJMSExpiration(MessageFields.expiration(delivery));
        return message;
    }

    /** Returns null if the content type is not one of ours, or the body does not live up to it. */
    private static @Nullable JmsMessage withOurContentType(Delivery delivery) {
        Envelope envelope = delivery.envelope();
        if (envelope.isText()) {
            return null;
        }
        try {
            return switch (envelope.contentType().orElse("")) {
                case JmsMapMessage.CONTENT_TYPE -> JmsMapMessage.decode(envelope.body());
                case JmsStreamMessage.CONTENT_TYPE -> JmsStreamMessage.decode(envelope.body());
                case JmsObjectMessage.CONTENT_TYPE ->
                    new JmsObjectMessage(envelope.hasBody() ? delivery.bytes() : null);
                case JmsTextMessage.NULL_CONTENT_TYPE -> envelope.hasBody() ? null : new JmsTextMessage(null);
                default -> null;
            };
        } catch (MessageFormatException e) {
            LOG.log(
                    Level.WARNING,
                    "{0} does not fit its content type and is delivered as it is: {1}",
                    delivery,
                    e.getMessage());
            return null;
        }
    }

    private static JmsMessage withPlainBody(Delivery delivery) {
        Envelope envelope = delivery.envelope();
        if (envelope.isText()) {
            return new JmsTextMessage(delivery.text());
        }
        return envelope.hasBody() ? new JmsBytesMessage(envelope.body()) : new JmsMessage();
    }
}
