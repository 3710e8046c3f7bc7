package io.qspace.internal.port;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;

/** Opens sessions that do not keep their space open. Checking a caller may take seconds. */
public interface Sessions {
    SpaceSession open(Caller caller, boolean autoCreate);

    /** Returns the space's own attributes with their secrets, which a listener needs before anyone has a session. */
    default Definition settings() {
        return Definition.of(ObjectKind.SPACE, "");
    }

    /**
     * Returns those of the engine that serves now, as its attendants have them. What outlives its engines has no settings
     * of its own, and overrides this.
     */
    default Sessions serving() {
        return this;
    }

    /** Tells whether the space's calls wait for other replicas. */
    default boolean isReplicated() {
        return false;
    }
}
