package io.qspace.internal.client;

import java.time.Duration;

/**
 * Keeps a branch's messages hidden until the whole global transaction has completed, so that no reader sees a message
 * before the database row that was written with it.
 */
public interface VisibilityHold {
    /** For callers with no transaction manager to ask. */
    VisibilityHold NONE = new VisibilityHold() {
        @Override
        public Duration bound() {
            return Duration.ZERO;
        }

        @Override
        public boolean afterCompletion(Runnable action) {
            return false;
        }
    };

    /** Returns how long after the commit the messages appear regardless. */
    Duration bound();

    /** Arranges for the action to run once the calling thread's transaction has completed; false if it cannot. */
    boolean afterCompletion(Runnable action);
}
