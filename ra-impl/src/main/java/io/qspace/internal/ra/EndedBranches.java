package io.qspace.internal.ra;

import io.qspace.internal.port.BranchId;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.transaction.xa.XAResource;

/** The branches that one resource ended last, so that a container's repeated {@code end} can be ignored. Thread-safe. */
final class EndedBranches {
    private static final int REMEMBERED = 16;

    private final Map<BranchId, Integer> lastFlags = new LinkedHashMap<>();

    /** Notes an {@code end}, and tells whether an earlier one has said as much. */
    synchronized boolean isRepeat(BranchId branch, int flags) {
        Integer earlier = lastFlags.get(branch);
        if (earlier != null && (earlier != XAResource.TMSUSPEND || flags == XAResource.TMSUSPEND)) {
            return true;
        }
        lastFlags.put(branch, flags);
        if (lastFlags.size() > REMEMBERED) {
            lastFlags.remove(lastFlags.keySet().iterator().next());
        }
        return false;
    }

    /** Notes that a branch is not ended, or no longer. */
    synchronized void started(BranchId branch) {
        lastFlags.remove(branch);
    }
}
