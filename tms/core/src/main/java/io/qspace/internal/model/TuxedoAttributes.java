package io.qspace.internal.model;

import java.util.List;

/** The sizes that a Tuxedo script declares for a space. They are kept and displayed, and set no limit. */
public final class TuxedoAttributes {
    public static final long LARGEST = 1L << 40;

    public static final Attribute<Long> IPCKEY = size("TUXIPCKEY");
    public static final Attribute<Long> QUEUES = size("TUXQUEUES");
    public static final Attribute<Long> TRANSACTIONS = size("TUXTRANS");
    public static final Attribute<Long> PROCESSES = size("TUXPROCS");
    public static final Attribute<Long> MESSAGES = size("TUXMSGS");
    public static final Attribute<Long> ACTIONS = size("TUXACTIONS");
    public static final Attribute<Long> HANDLES = size("TUXHANDLES");
    public static final Attribute<Long> CURSORS = size("TUXCURSORS");
    public static final Attribute<Long> OWNERS = size("TUXOWNERS");
    public static final Attribute<Long> TEMPORARY_QUEUES = size("TUXTMPQS");
    public static final Attribute<Long> FILTER_MEMORY = size("TUXFLTMEM");
    public static final Attribute<Long> OVERFLOW_MEMORY = size("TUXOVFMEM");
    public static final Attribute<Long> MEMORY_PAGES = size("TUXNPPAGES");
    public static final Attribute<Boolean> INITIALIZE = Attribute.inert("TUXINIT", Syntax.YES_NO, "NO");
    public static final Attribute<Long> BLOCKING = Attribute.inert("TUXBLOCKS", Syntax.number(0, LARGEST), "16");

    private TuxedoAttributes() {}

    static List<Attribute<?>> of(ObjectKind kind) {
        return kind != ObjectKind.SPACE
                ? List.of()
                : List.of(
                        IPCKEY,
                        QUEUES,
                        TRANSACTIONS,
                        PROCESSES,
                        MESSAGES,
                        ACTIONS,
                        HANDLES,
                        CURSORS,
                        OWNERS,
                        TEMPORARY_QUEUES,
                        FILTER_MEMORY,
                        OVERFLOW_MEMORY,
                        MEMORY_PAGES,
                        INITIALIZE,
                        BLOCKING);
    }

    private static Attribute<Long> size(String name) {
        return Attribute.inert(name, Syntax.number(0, LARGEST), "0");
    }
}
