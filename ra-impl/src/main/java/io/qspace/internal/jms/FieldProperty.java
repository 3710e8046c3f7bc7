package io.qspace.internal.jms;

import io.qspace.api.Envelope;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reports;
import io.qspace.internal.selector.IbmFields;
import io.qspace.internal.selector.MessageFields;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageFormatException;
import java.util.Arrays;
import java.util.Set;

/** A property of a message being sent that sets a field of its envelope. {@link MessageFields} reads them back. */
record FieldProperty(String name, Object value) {
    private static final String IDEMPOTENCY_KEY = "JMS_QSpace_IdempotencyKey";
    private static final String TOP = "JMS_QSpace_Top";
    private static final String BEFORE = "JMS_QSpace_Before";
    private static final String SEGMENTABLE = "JMS_QSpace_Segmentable";
    private static final Set<String> ON_SEND_ONLY = Set.of(IDEMPOTENCY_KEY, TOP, BEFORE, SEGMENTABLE);

    static boolean isOne(String name) {
        return MessageFields.isDerived(name) || ON_SEND_ONLY.contains(name);
    }

    Envelope applyTo(Envelope envelope, Message message) throws JMSException {
        try {
            return switch (name) {
                case MessageFields.GROUP_ID -> envelope.groupId(text());
                case MessageFields.GROUP_SEQUENCE -> sequenced(envelope);
                case MessageFields.LAST_IN_GROUP, IbmFields.LAST_IN_GROUP ->
                    isSet() ? envelope.lastInGroup() : envelope;
                case MessageFields.CONTENT_TYPE ->
                    envelope.contentType().isEmpty() ? envelope.contentType(text()) : envelope;
                case MessageFields.FAILURE_QUEUE -> envelope.failTo(text());
                case MessageFields.RETURN_CODE -> envelope.returnCode(Long.parseLong(text()));
                case MessageFields.REPLY_PERSISTENCE -> envelope.replyPersistence(persistence());
                case MessageFields.SEGMENT_OFFSET ->
                    envelope.segment(Long.parseLong(text()), message.getBooleanProperty(MessageFields.LAST_SEGMENT));
                case IbmFields.MESSAGE_TYPE -> envelope.messageType(Integer.parseInt(text()));
                case IbmFields.FEEDBACK -> envelope.feedback(Integer.parseInt(text()));
                case IDEMPOTENCY_KEY -> envelope.onlyOnce(text());
                case TOP -> isSet() ? envelope.atTop() : envelope;
                case BEFORE -> envelope.before(MessageId.parse(text()));
                case SEGMENTABLE -> isSet() ? envelope.segmentable() : envelope;
                // What is no report option describes an earlier delivery of a message that is being forwarded.
                default -> IbmFields.reportMask(name) == 0 ? envelope : reporting(envelope);
            };
        } catch (NumberFormatException e) {
            throw Errors.badFormat(problem("give a whole number"), e);
        } catch (QSpaceException e) {
            throw Errors.badFormat(problem("that is refused: " + e.getMessage()), e);
        }
    }

    /** Applications written for ActiveMQ end a group with -1, and its messages have 0 for no number. */
    private Envelope sequenced(Envelope envelope) {
        int sequence = Integer.parseInt(text());
        return switch (sequence) {
            case -1 -> envelope.lastInGroup();
            case 0 -> envelope;
            default -> envelope.groupSequence(sequence);
        };
    }

    private Envelope reporting(Envelope envelope) throws MessageFormatException {
        int flags = Integer.parseInt(text());
        int mask = IbmFields.reportMask(name);
        if ((flags & ~mask) != 0) {
            throw new MessageFormatException(problem("give one of its MQRO_ values, within 0x%X".formatted(mask)));
        }
        return envelope.reports(Reports.ofFlags(envelope.reports().flags() | flags));
    }

    private Persistence persistence() throws MessageFormatException {
        return Arrays.stream(Persistence.values())
                .filter(known -> known.name().equals(value))
                .findFirst()
                .orElseThrow(() ->
                        new MessageFormatException(problem("give one of " + Arrays.toString(Persistence.values()))));
    }

    private boolean isSet() throws MessageFormatException {
        if (!text().matches("(?i)true|false")) {
            throw new MessageFormatException(problem("give a boolean"));
        }
        return Boolean.parseBoolean(text());
    }

    private String text() {
        return value.toString();
    }

    private String problem(String advice) {
        return "Property %s is '%s'; %s".formatted(name, value, advice);
    }
}
