package io.qspace.internal.repository;

/** What a channel's state says of the member behind it, from worst to best. */
public enum Health {
    STOPPED,
    RETRYING,
    /** Stopping, held up by a full queue or a silent member, or trying again after a failure. */
    CHANGING,
    /** Running, idle, or starting with no failure behind it. */
    GOOD;

    public boolean isDown() {
        return this == STOPPED || this == RETRYING;
    }
}
