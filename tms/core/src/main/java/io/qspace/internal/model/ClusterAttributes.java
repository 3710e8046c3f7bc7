package io.qspace.internal.model;

import static io.qspace.internal.model.QueueAttributes.UNLIMITED;
import static io.qspace.internal.model.Syntax.list;
import static io.qspace.internal.model.Syntax.number;
import static io.qspace.internal.model.Syntax.text;
import static io.qspace.internal.model.Syntax.word;

import java.util.List;

/** The attributes that make a space, its channels and its queues part of a cluster. Their initial values are IBM MQ's. */
public final class ClusterAttributes {
    /** In a cluster receiver's name, stands for its own space's name; in a cluster sender's, for its partner's. */
    public static final String SPACE_INSERT = "+QMNAME+";

    /** For how long a choice among a queue's instances holds. */
    public enum Bind {
        OPEN,
        NOTFIXED,
        GROUP
    }

    public static final Attribute<String> CLUSTER = Attribute.of("CLUSTER", Syntax.NAME, "");
    public static final Attribute<String> CLUSNL = Attribute.of("CLUSNL", Syntax.NAME, "");
    public static final Attribute<Long> CLWLRANK = Attribute.of("CLWLRANK", number(0, 9), "0");
    public static final Attribute<Long> CLWLPRTY = Attribute.of("CLWLPRTY", number(0, 9), "0");
    public static final Attribute<Long> CLWLWGHT = Attribute.of("CLWLWGHT", number(1, 99), "50");
    public static final Attribute<Long> NETPRTY = Attribute.of("NETPRTY", number(0, 9), "0");
    public static final Attribute<Bind> DEFBIND = Attribute.of("DEFBIND", word(Bind.class), "OPEN");
    public static final Attribute<String> CLWLUSEQ = Attribute.of("CLWLUSEQ", word("QMGR", "ANY", "LOCAL"), "QMGR");

    public static final Attribute<String> REPOS = Attribute.of("REPOS", Syntax.NAME, "");
    public static final Attribute<String> REPOSNL = Attribute.of("REPOSNL", Syntax.NAME, "");
    public static final Attribute<String> SPACE_CLWLUSEQ = Attribute.of("CLWLUSEQ", word("LOCAL", "ANY"), "LOCAL");
    public static final Attribute<Long> CLWLMRUC = Attribute.of("CLWLMRUC", number(1, UNLIMITED), "999999999");
    public static final Attribute<String> CLWLEXIT = Attribute.of("CLWLEXIT", text(128), "");
    public static final Attribute<String> CLWLDATA = Attribute.of("CLWLDATA", text(32), "");

    /** The clusters in which the space is suspended. MQ has no such attribute. */
    public static final Attribute<List<String>> SUSPCLUS = Attribute.of("SUSPCLUS", list(Syntax.NAME, 256), "");

    private ClusterAttributes() {}

    static List<Attribute<?>> of(ObjectKind kind) {
        return switch (kind) {
            case SPACE -> List.of(REPOS, REPOSNL, SPACE_CLWLUSEQ, CLWLMRUC, CLWLEXIT, CLWLDATA, SUSPCLUS);
            case LOCAL_QUEUE -> List.of(CLUSTER, CLUSNL, CLWLRANK, CLWLPRTY, DEFBIND, CLWLUSEQ);
            case ALIAS_QUEUE, REMOTE_QUEUE -> List.of(CLUSTER, CLUSNL, CLWLRANK, CLWLPRTY, DEFBIND);
            case CHANNEL -> List.of(CLUSTER, CLUSNL, CLWLRANK, CLWLPRTY, CLWLWGHT, NETPRTY);
            default -> List.of();
        };
    }
}
