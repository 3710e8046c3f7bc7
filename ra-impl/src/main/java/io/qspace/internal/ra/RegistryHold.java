package io.qspace.internal.ra;

import io.qspace.internal.client.VisibilityHold;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.time.Duration;

/**
 * Learns from the container when the calling thread's transaction has completed in every resource. It asks the adapter
 * each time, since a pool may be filled before the adapter has started and has a registry.
 */
record RegistryHold(Adapter adapter) implements VisibilityHold {
    @Override
    public Duration bound() {
        return adapter.settings().visibilityHold();
    }

    @Override
    public boolean afterCompletion(Runnable action) {
        TransactionSynchronizationRegistry registry = adapter.registry().orElse(null);
        if (registry == null || bound().isZero()) {
            return false;
        }
        try {
            registry.registerInterposedSynchronization(new Synchronization() {
                @Override
                public void beforeCompletion() {}

                @Override
                public void afterCompletion(int status) {
                    action.run();
                }
            });
            return true;
        } catch (IllegalStateException e) {
            // The thread has no transaction, or one that can only roll back.
            return false;
        }
    }
}
