package io.qspace.internal.model;

import static io.qspace.internal.model.ClusterAttributes.SPACE_INSERT;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;

/** {@code +QMNAME+} in the name of a cluster channel, which lets one script serve every member. */
public final class SpaceInserts {
    private SpaceInserts() {}

    /** Returns a name as it is checked, with one letter for the insert. */
    public static String checkable(ObjectKind kind, String name) {
        return kind == ObjectKind.CHANNEL ? name.replace(SPACE_INSERT, "Q") : name;
    }

    /** Tells whether a sender has yet to learn its name. It can then only ask who answers, and carries nothing. */
    public static boolean isNameless(String channel) {
        return channel.contains(SPACE_INSERT);
    }

    /** Returns the name that a channel has where it leads to this space. */
    public static String toward(String space, String channel) {
        return channel.replace(SPACE_INSERT, space);
    }

    /** Gives a receiver its space's name. A sender keeps the insert, since it has yet to learn who answers. */
    public static Definition filledIn(Definition given, String space) {
        if (given.kind() != ObjectKind.CHANNEL || !isNameless(given.name())) {
            return given;
        }
        return switch (given.attributes().getOrDefault("CHLTYPE", "CLUSSDR")) {
            case "CLUSSDR" -> given;
            case "CLUSRCVR" -> new Definition(given.kind(), toward(space, given.name()), given.attributes());
            default ->
                throw new QSpaceException(
                        Reason.INVALID_NAME,
                        "Channel %s is no cluster channel, so %s means nothing in its name; write the name out"
                                .formatted(given.name(), SPACE_INSERT));
        };
    }
}
