package io.qspace.internal.selector;

import io.qspace.api.Delivery;
import io.qspace.api.MessageTypes;
import io.qspace.internal.selector.MessageFields.Field;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A delivery's fields under the names that IBM MQ's client gives them. */
public final class IbmFields {
    public static final String MESSAGE_TYPE = "JMS_IBM_MsgType";
    public static final String FEEDBACK = "JMS_IBM_Feedback";
    public static final String LAST_IN_GROUP = "JMS_IBM_Last_Msg_In_Group";

    private static final String PUT_DATE = "JMS_IBM_PutDate";
    private static final String PUT_TIME = "JMS_IBM_PutTime";

    /** MQENC_NATIVE in Java: big-endian numbers, as {@code BytesMessage} writes them. */
    private static final int BIG_ENDIAN = 273;

    /** The MQRO_ bits that each property stands for. */
    private static final Map<String, Integer> REPORT_MASKS = Map.of(
            "JMS_IBM_Report_PAN", 0x1,
            "JMS_IBM_Report_NAN", 0x2,
            "JMS_IBM_Report_Pass_Correl_ID", 0x40,
            "JMS_IBM_Report_Pass_Msg_ID", 0x80,
            "JMS_IBM_Report_COA", 0x700,
            "JMS_IBM_Report_COD", 0x3800,
            "JMS_IBM_Report_Expiration", 0xE0_0000,
            "JMS_IBM_Report_Exception", 0x700_0000,
            "JMS_IBM_Report_Discard_Msg", 0x800_0000);

    private IbmFields() {}

    /** Returns 0 for a property that is no report option. */
    public static int reportMask(String property) {
        return REPORT_MASKS.getOrDefault(property, 0);
    }

    static Map<String, Field> derived() {
        Map<String, Field> fields = new TreeMap<>();
        REPORT_MASKS.forEach((name, mask) -> fields.put(
                name, message -> unlessZero(message.envelope().reports().flags() & mask)));
        fields.put(MESSAGE_TYPE, IbmFields::unusualType);
        fields.put(FEEDBACK, message -> unlessZero(message.envelope().feedback()));
        fields.put(LAST_IN_GROUP, message -> message.envelope().isLastInGroup() ? Boolean.TRUE : null);
        // Only ever implied, so that a sender cannot set them.
        fields.put(PUT_DATE, message -> null);
        fields.put(PUT_TIME, message -> null);
        return fields;
    }

    static Map<String, Field> implied() {
        return Map.of(
                MESSAGE_TYPE,
                message -> message.envelope().messageType(),
                PUT_DATE,
                enqueueTime("yyyyMMdd"),
                PUT_TIME,
                enqueueTime("HHmmssSS"),
                "JMS_IBM_Format",
                message -> message.envelope().isText() ? "MQSTR   " : "        ",
                "JMS_IBM_Character_Set",
                message -> "UTF-8",
                "JMS_IBM_Encoding",
                message -> BIG_ENDIAN);
    }

    static @Nullable Integer unlessZero(int value) {
        return value == 0 ? null : value;
    }

    private static @Nullable Integer unusualType(Delivery message) {
        int usual = message.envelope().replyTo().isPresent() ? MessageTypes.REQUEST : MessageTypes.DATAGRAM;
        int type = message.envelope().messageType();
        return type == usual ? null : type;
    }

    private static Field enqueueTime(String pattern) {
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
        return message -> format.format(message.enqueuedAt());
    }
}
