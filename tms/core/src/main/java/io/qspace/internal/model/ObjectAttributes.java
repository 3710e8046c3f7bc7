package io.qspace.internal.model;

import static io.qspace.internal.model.Syntax.list;
import static io.qspace.internal.model.Syntax.number;
import static io.qspace.internal.model.Syntax.text;
import static io.qspace.internal.model.Syntax.word;

import java.util.List;
import java.util.Optional;

/** The attributes that the space, and its objects other than queues, act on. */
public final class ObjectAttributes {
    /** The size of Tuxedo's page or block. */
    public static final int PAGE_BYTES = 4096;

    /** A topic's setting that is its nearest ancestor's. */
    public static final String AS_PARENT = "ASPARENT";

    public static final Attribute<String> DESCR = Attribute.of("DESCR", text(256), "");

    public static final Attribute<String> DEADQ = Attribute.of("DEADQ", Syntax.NAME, "");
    public static final Attribute<Long> MAXUMSGS =
            Attribute.of("MAXUMSGS", number(1, QueueAttributes.UNLIMITED), "1000000");
    /** The most non-persistent messages in the space. The default's worth takes about 60 MB of heap. */
    public static final Attribute<Long> MAXNPMSG =
            Attribute.of("MAXNPMSG", number(0, QueueAttributes.UNLIMITED), "1000000");

    public static final Attribute<Long> TRIGINT =
            Attribute.of("TRIGINT", number(0, QueueAttributes.UNLIMITED), "999999999");
    public static final Attribute<Boolean> PERFMEV = Attribute.of("PERFMEV", Syntax.ENABLED, "ENABLED");

    /** The size that a Tuxedo script declared. It sets no limit; a threshold in percent is a share of it. */
    public static final Attribute<Long> PAGES = Attribute.of("PAGES", number(0, 1L << 40), "0");

    public static final Attribute<List<String>> NAMES = Attribute.of("NAMES", list(Syntax.NAME, 256), "");

    public static final Attribute<String> APPLICID = Attribute.of("APPLICID", text(256), "");
    public static final Attribute<String> APPLTYPE = Attribute.of("APPLTYPE", text(16), "UNIX");
    public static final Attribute<String> ENVRDATA = Attribute.of("ENVRDATA", text(128), "");
    public static final Attribute<String> USERDATA = Attribute.of("USERDATA", text(128), "");

    public static final Attribute<String> TOPICSTR = Attribute.of("TOPICSTR", text(10_240), "");
    public static final Attribute<String> PUB = Attribute.of("PUB", word("ENABLED", "DISABLED", AS_PARENT), AS_PARENT);
    public static final Attribute<String> SUB = Attribute.of("SUB", word("ENABLED", "DISABLED", AS_PARENT), AS_PARENT);
    public static final Attribute<String> DURSUB = Attribute.of("DURSUB", word("YES", "NO", AS_PARENT), AS_PARENT);
    public static final Attribute<String> TOPIC_DEFPSIST =
            Attribute.of("DEFPSIST", word("YES", "NO", AS_PARENT), AS_PARENT);
    public static final Attribute<Optional<Long>> TOPIC_DEFPRTY =
            Attribute.of("DEFPRTY", number(0, 9).or(AS_PARENT), AS_PARENT);

    /** The topic object whose string comes before a subscription's own. */
    public static final Attribute<String> TOPICOBJ = Attribute.of("TOPICOBJ", Syntax.NAME, "");

    /** The queue that gets a subscription's messages. The space makes one if none is named. */
    public static final Attribute<String> DEST = Attribute.of("DEST", Syntax.NAME, "");

    /** The space of a queue that is not managed. Publishing fails while that cannot be reached. */
    public static final Attribute<String> DESTQMGR = Attribute.of("DESTQMGR", Syntax.NAME, "");

    public static final Attribute<String> DESTCLAS = Attribute.of("DESTCLAS", word("PROVIDED", "MANAGED"), "PROVIDED");
    public static final Attribute<String> SELECTOR = Attribute.of("SELECTOR", text(65_536), "");
    public static final Attribute<Boolean> DURABLE = Attribute.of("DURABLE", Syntax.YES_NO, "YES");

    /** Several sessions may hold the subscription at once. */
    public static final Attribute<Boolean> SHARED = Attribute.of("SHARED", Syntax.YES_NO, "NO");

    /** The origin whose publications a subscription does not get: JMS's noLocal. */
    public static final Attribute<String> NOTFROM = Attribute.of("NOTFROM", text(1024), "");

    static final List<Attribute<?>> OF_SPACE =
            List.of(DEADQ, QueueAttributes.MAXMSGL, MAXUMSGS, MAXNPMSG, TRIGINT, PERFMEV, PAGES);
    static final List<Attribute<?>> OF_PROCESS = List.of(APPLICID, APPLTYPE, ENVRDATA, USERDATA);
    static final List<Attribute<?>> OF_TOPIC = List.of(TOPICSTR, PUB, SUB, DURSUB, TOPIC_DEFPSIST, TOPIC_DEFPRTY);
    static final List<Attribute<?>> OF_SUBSCRIPTION =
            List.of(TOPICSTR, TOPICOBJ, DEST, DESTQMGR, DESTCLAS, SELECTOR, DURABLE, SHARED, NOTFROM);

    private ObjectAttributes() {}
}
