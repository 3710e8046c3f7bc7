package io.qspace.internal.model;

import java.util.List;
import java.util.Optional;

/**
 * The attributes of one of a queue's two Tuxedo thresholds.
 *
 * @param raised the high level has been reported, and the low one not since; the space sets it
 */
public record Threshold(
        boolean persistent,
        Attribute<Optional<Level>> high,
        Attribute<Optional<Level>> low,
        Attribute<String> command,
        Attribute<Boolean> raised) {
    /** Counts all messages, or the bytes of persistent ones. */
    public static final Threshold MAIN = named(true, "");

    public static final Threshold NON_PERSISTENT = named(false, "NP");
    public static final List<Threshold> BOTH = List.of(MAIN, NON_PERSISTENT);

    private static Threshold named(boolean persistent, String prefix) {
        return new Threshold(
                persistent,
                Attribute.of(prefix + "THRHIGH", Level.SYNTAX.or(""), ""),
                Attribute.of(prefix + "THRLOW", Level.SYNTAX.or(""), ""),
                Attribute.of(prefix + "THRCMD", Syntax.text(1024), ""),
                Attribute.of(prefix + "THRRAISED", Syntax.YES_NO, "NO"));
    }

    List<Attribute<?>> attributes() {
        return List.of(high, low, command, raised);
    }
}
