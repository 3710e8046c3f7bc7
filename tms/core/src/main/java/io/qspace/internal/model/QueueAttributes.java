package io.qspace.internal.model;

import static io.qspace.internal.model.Syntax.list;
import static io.qspace.internal.model.Syntax.number;
import static io.qspace.internal.model.Syntax.text;
import static io.qspace.internal.model.Syntax.word;

import io.qspace.api.QueueDefinition.Order;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The attributes that queues act on. Their initial values are IBM MQ's. */
public final class QueueAttributes {
    /** MQ's largest number, which as a depth means no limit. */
    public static final long UNLIMITED = 999_999_999;

    public static final int LARGEST_BODY_BYTES = 100 << 20;

    public enum TriggerType {
        NONE,
        FIRST,
        EVERY,
        DEPTH
    }

    public enum Origin {
        PREDEFINED,
        TEMPDYN,
        PERMDYN
    }

    public static final Attribute<Boolean> PUT = Attribute.of("PUT", Syntax.ENABLED, "ENABLED");
    public static final Attribute<Boolean> GET = Attribute.of("GET", Syntax.ENABLED, "ENABLED");
    public static final Attribute<Boolean> DEFPSIST = Attribute.of("DEFPSIST", Syntax.YES_NO, "NO");
    public static final Attribute<Long> DEFPRTY = Attribute.of("DEFPRTY", number(0, 9), "0");
    public static final Attribute<Long> MAXDEPTH = Attribute.of("MAXDEPTH", number(0, UNLIMITED), "5000");
    public static final Attribute<Long> MAXMSGL = Attribute.of("MAXMSGL", number(0, LARGEST_BODY_BYTES), "4194304");
    public static final Attribute<String> MSGDLVSQ = Attribute.of("MSGDLVSQ", word("PRIORITY", "FIFO"), "PRIORITY");
    public static final Attribute<Boolean> SHARE = Attribute.of("SHARE", Syntax.FLAG, "YES");
    public static final Attribute<String> DEFSOPT = Attribute.of("DEFSOPT", word("SHARED", "EXCL"), "SHARED");
    public static final Attribute<Long> BOTHRESH = Attribute.of("BOTHRESH", number(0, UNLIMITED), "0");
    public static final Attribute<String> BOQNAME = Attribute.of("BOQNAME", Syntax.NAME, "");

    /** How a local queue came about, or what a model makes. */
    public static final Attribute<Origin> DEFTYPE = Attribute.of("DEFTYPE", word(Origin.class), "PREDEFINED");

    public static final Attribute<Boolean> TRIGGER = Attribute.of("TRIGGER", Syntax.FLAG, "NO");
    public static final Attribute<TriggerType> TRIGTYPE = Attribute.of("TRIGTYPE", word(TriggerType.class), "FIRST");
    public static final Attribute<Long> TRIGDPTH = Attribute.of("TRIGDPTH", number(1, UNLIMITED), "1");
    public static final Attribute<Long> TRIGMPRI = Attribute.of("TRIGMPRI", number(0, 9), "0");
    public static final Attribute<String> TRIGDATA = Attribute.of("TRIGDATA", text(64), "");
    public static final Attribute<String> INITQ = Attribute.of("INITQ", Syntax.NAME, "");
    public static final Attribute<String> PROCESS = Attribute.of("PROCESS", Syntax.NAME, "");

    public static final Attribute<Long> QDEPTHHI = Attribute.of("QDEPTHHI", number(0, 100), "80");
    public static final Attribute<Long> QDEPTHLO = Attribute.of("QDEPTHLO", number(0, 100), "20");
    public static final Attribute<Boolean> QDPMAXEV = Attribute.of("QDPMAXEV", Syntax.ENABLED, "ENABLED");
    public static final Attribute<Boolean> QDPHIEV = Attribute.of("QDPHIEV", Syntax.ENABLED, "DISABLED");
    public static final Attribute<Boolean> QDPLOEV = Attribute.of("QDPLOEV", Syntax.ENABLED, "DISABLED");

    public static final Attribute<String> TARGET = Attribute.of("TARGET", Syntax.NAME, "");
    public static final Attribute<String> TARGTYPE = Attribute.of("TARGTYPE", word("QUEUE", "TOPIC"), "QUEUE");
    public static final Attribute<String> RNAME = Attribute.of("RNAME", Syntax.NAME, "");
    public static final Attribute<String> RQMNAME = Attribute.of("RQMNAME", Syntax.NAME, "");

    // MQ has none of the rest.

    /** The order, if it is not left to {@link #MSGDLVSQ}. */
    public static final Attribute<List<Order>> SORTBY = Attribute.of("SORTBY", list(word(Order.class), 4), "");

    /** How a sender may jump the order. */
    public static final Attribute<List<String>> OUTORDER = Attribute.of("OUTORDER", list(word("TOP", "MSGID"), 2), "");

    /** The milliseconds before the first, second and later retries. The last repeats. */
    public static final Attribute<List<Long>> RETRYDLY =
            Attribute.of("RETRYDLY", list(number(0, Long.MAX_VALUE), 100), "0");

    /** The lifetime in milliseconds of a message whose sender gives none. */
    public static final Attribute<Optional<Long>> DEFEXPRY =
            Attribute.of("DEFEXPRY", number(0, Long.MAX_VALUE).or("NONE"), "NONE");

    /** The milliseconds for which an idempotency key is remembered. */
    public static final Attribute<Long> IDEMWIN = Attribute.of("IDEMWIN", number(0, Long.MAX_VALUE), "86400000");

    /** A group waits while one of its messages is on an error queue. */
    public static final Attribute<Boolean> GRPWAIT = Attribute.of("GRPWAIT", Syntax.YES_NO, "NO");

    /** Consumers wait as if the queue were empty. */
    public static final Attribute<Boolean> PAUSED = Attribute.of("PAUSED", Syntax.YES_NO, "NO");

    /** The milliseconds for which a copy is kept of each message that has left the queue. */
    public static final Attribute<Long> KEEPFOR = Attribute.of("KEEPFOR", number(0, Long.MAX_VALUE), "0");

    static final List<Attribute<?>> OF_ALIAS = List.of(TARGET, TARGTYPE, PUT, GET, DEFPSIST, DEFPRTY);
    static final List<Attribute<?>> OF_REMOTE = List.of(RNAME, RQMNAME, PUT, DEFPSIST, DEFPRTY);
    static final List<Attribute<?>> OF_LOCAL = Stream.concat(
                    Stream.of(
                            PUT, GET, DEFPSIST, DEFPRTY, MAXDEPTH, MAXMSGL, MSGDLVSQ, SHARE, DEFSOPT, BOTHRESH, BOQNAME,
                            DEFTYPE, TRIGGER, TRIGTYPE, TRIGDPTH, TRIGMPRI, TRIGDATA, INITQ, PROCESS, QDEPTHHI,
                            QDEPTHLO, QDPMAXEV, QDPHIEV, QDPLOEV, SORTBY, OUTORDER, RETRYDLY, DEFEXPRY, IDEMWIN,
                            GRPWAIT, PAUSED, KEEPFOR),
                    Threshold.BOTH.stream().flatMap(threshold -> threshold.attributes().stream()))
            .toList();

    private QueueAttributes() {}
}
