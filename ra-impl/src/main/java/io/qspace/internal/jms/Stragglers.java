package io.qspace.internal.jms;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One factory's XA sessions that were closed in the middle of a branch. They wait for their transaction manager while
 * the factory is open and no longer, or they would keep its space open for good. The monitor guards the fields.
 */
final class Stragglers {
    private final Set<SessionResource> waiting = new HashSet<>();
    private boolean dismissed;

    void add(SessionResource resource) {
        synchronized (this) {
            if (!dismissed) {
                waiting.add(resource);
                return;
            }
        }
        resource.abandonBranches();
    }

    synchronized void remove(SessionResource resource) {
        waiting.remove(resource);
    }

    void dismiss() {
        List<SessionResource> late;
        synchronized (this) {
            dismissed = true;
            late = List.copyOf(waiting);
        }
        late.forEach(SessionResource::abandonBranches);
    }
}
