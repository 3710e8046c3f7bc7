package io.qspace.internal.net;

import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.SpaceIdentity;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The prepared branches whose commit this process has sent in vain, or so it seemed. If the space no longer knows one
 * when the commit is sent again, only the answer was lost. Thread-safe.
 */
final class LostCommits {
    private static final int REMEMBERED = 10_000;
    private static final Set<Commit> LOST = new LinkedHashSet<>();

    private record Commit(SpaceIdentity space, BranchId branch) {}

    private LostCommits() {}

    static synchronized void add(SpaceIdentity space, BranchId branch) {
        if (LOST.add(new Commit(space, branch)) && LOST.size() > REMEMBERED) {
            LOST.remove(LOST.iterator().next());
        }
    }

    /** Forgets a branch, and tells whether it was one of them. */
    static synchronized boolean settle(SpaceIdentity space, BranchId branch) {
        return !LOST.isEmpty() && LOST.remove(new Commit(space, branch));
    }
}
