package io.qspace.internal.model;

import static io.qspace.internal.model.QueueAttributes.LARGEST_BODY_BYTES;
import static io.qspace.internal.model.QueueAttributes.UNLIMITED;
import static io.qspace.internal.model.Syntax.number;
import static io.qspace.internal.model.Syntax.text;
import static io.qspace.internal.model.Syntax.word;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The attributes that message channels, and the routes to them, act on. Their initial values are IBM MQ's. */
public final class ChannelAttributes {
    public static final Attribute<String> USAGE = Attribute.of("USAGE", word("NORMAL", "XMITQ"), "NORMAL");
    public static final Attribute<String> XMITQ = Attribute.of("XMITQ", Syntax.NAME, "");
    public static final Attribute<String> DEFXMITQ = Attribute.of("DEFXMITQ", Syntax.NAME, "");

    static final Attribute<String> CHLTYPE = Attribute.of(
            "CHLTYPE",
            word("SDR", "SVR", "RCVR", "RQSTR", "CLUSSDR", "CLUSRCVR", "SVRCONN", "CLNTCONN", "AMQP", "MQTT"),
            "SVRCONN");
    static final Attribute<String> CONNAME = Attribute.of("CONNAME", text(264), "");
    static final Attribute<String> TRPTYPE = Attribute.of("TRPTYPE", word("TCP", "LU62", "NETBIOS", "SPX"), "TCP");
    static final Attribute<String> USERID = Attribute.of("USERID", text(1024), "");
    static final Attribute<String> PASSWORD = Attribute.of("PASSWORD", text(256), "");
    static final Attribute<Long> BATCHSZ = Attribute.of("BATCHSZ", number(0, 9999), "50");
    static final Attribute<Long> BATCHINT = Attribute.of("BATCHINT", number(0, UNLIMITED), "0");
    static final Attribute<Long> BATCHLIM = Attribute.of("BATCHLIM", number(0, 999_999), "5000");
    static final Attribute<Long> MAXMSGL = Attribute.of("MAXMSGL", number(0, LARGEST_BODY_BYTES), "4194304");
    static final Attribute<Long> HBINT = Attribute.of("HBINT", number(0, 999_999), "300");
    static final Attribute<Long> DISCINT = Attribute.of("DISCINT", number(0, 999_999), "6000");
    static final Attribute<Long> SHORTRTY = Attribute.of("SHORTRTY", number(0, UNLIMITED), "10");
    static final Attribute<Long> SHORTTMR = Attribute.of("SHORTTMR", number(0, UNLIMITED), "60");
    static final Attribute<Long> LONGRTY = Attribute.of("LONGRTY", number(0, UNLIMITED), "999999999");
    static final Attribute<Long> LONGTMR = Attribute.of("LONGTMR", number(0, UNLIMITED), "1200");
    static final Attribute<Long> MRRTY = Attribute.of("MRRTY", number(0, UNLIMITED), "10");
    static final Attribute<Long> MRTMR = Attribute.of("MRTMR", number(0, UNLIMITED), "1000");
    static final Attribute<String> NPMSPEED = Attribute.of("NPMSPEED", word("FAST", "NORMAL"), "FAST");
    static final Attribute<Boolean> USEDLQ = Attribute.of("USEDLQ", Syntax.YES_NO, "YES");

    private static final List<Attribute<?>> OF_CHANNEL = List.of(
            CHLTYPE, XMITQ, CONNAME, TRPTYPE, USERID, PASSWORD, BATCHSZ, BATCHINT, BATCHLIM, MAXMSGL, HBINT, DISCINT,
            SHORTRTY, SHORTTMR, LONGRTY, LONGTMR, MRRTY, MRTMR, NPMSPEED, USEDLQ);

    private ChannelAttributes() {}

    /** Names those that only a message channel heeds, where a SVRCONN is given other values than a new one has. */
    static Stream<String> inertIn(Definition definition) {
        Map<String, String> given = definition.attributes();
        if (!given.getOrDefault(CHLTYPE.name(), "").strip().equalsIgnoreCase("SVRCONN")) {
            return Stream.empty();
        }
        return Map.of(DISCINT.name(), "0", HBINT.name(), HBINT.initial(), MAXMSGL.name(), MAXMSGL.initial())
                .entrySet()
                .stream()
                .filter(usual ->
                        !given.getOrDefault(usual.getKey(), usual.getValue()).equals(usual.getValue()))
                .map(Map.Entry::getKey);
    }

    static List<Attribute<?>> of(ObjectKind kind) {
        return switch (kind) {
            case SPACE -> List.of(DEFXMITQ);
            case LOCAL_QUEUE, MODEL_QUEUE -> List.of(USAGE);
            case REMOTE_QUEUE -> List.of(XMITQ);
            case CHANNEL -> OF_CHANNEL;
            default -> List.of();
        };
    }
}
