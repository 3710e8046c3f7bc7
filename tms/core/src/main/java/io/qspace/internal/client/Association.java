package io.qspace.internal.client;

import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.UnitId;
import java.util.function.Supplier;

/** A link's part in one branch, and whether a single thread has seen all of it. Guarded by its {@link Link}. */
final class Association {
    final BranchId branch;
    final Supplier<UnitId> unit;
    boolean ended;
    boolean holdRequested;

    private final Thread starter = Thread.currentThread();
    private boolean shared;

    Association(BranchId branch, Supplier<UnitId> unit) {
        this.branch = branch;
        this.unit = unit;
    }

    void touch() {
        shared |= !Thread.currentThread().equals(starter);
    }

    boolean isShared() {
        return shared;
    }
}
