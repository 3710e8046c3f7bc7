package io.qspace.internal.space;

import io.qspace.internal.record.Change;
import io.qspace.internal.record.KeyHash;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Condition;
import org.jspecify.annotations.Nullable;

/** The idempotency keys of unfinished units. Every method runs under the lock. */
final class PendingKeys {
    private final Guard guard;
    private final Condition released;
    private final Map<KeyHash, Use> uses = new HashMap<>();

    record Use(Unit unit, long message) {}

    PendingKeys(Guard guard) {
        this.guard = guard;
        this.released = guard.newCondition();
    }

    @Nullable
    Use useOf(KeyHash key) {
        return uses.get(key);
    }

    void add(Unit unit, Change.Remember change) {
        unit.changes.add(change);
        uses.put(change.key(), new Use(unit, change.message()));
    }

    void release(Unit unit) {
        for (Change change : unit.changes) {
            if (change instanceof Change.Remember remember) {
                uses.remove(remember.key());
                released.signalAll();
            }
        }
    }

    void awaitRelease(long nanos) {
        guard.await(released, nanos);
    }
}
