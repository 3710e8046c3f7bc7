package io.qspace.internal.port;

/** Opens sessions that do not keep their space open. Checking a caller may take seconds. */
public interface Sessions {
    SpaceSession open(Caller caller, boolean autoCreate);
}
