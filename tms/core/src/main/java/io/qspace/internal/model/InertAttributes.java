package io.qspace.internal.model;

import java.util.List;

/** The attributes of IBM MQ and Tuxedo that are kept and displayed, and have no meaning here. */
final class InertAttributes {
    private InertAttributes() {}

    static List<Attribute<?>> of(ObjectKind kind) {
        return switch (kind) {
            case LOCAL_QUEUE, MODEL_QUEUE -> List.of(Attribute.inert("STGCLASS", Syntax.NAME, ""));
            default -> List.of();
        };
    }
}
