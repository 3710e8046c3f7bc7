package io.qspace.internal.coordinator;

import io.qspace.api.QSpaceException;
import io.qspace.internal.port.SpaceSession;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Sessions between transactions, since opening one onto a remote space costs a connection. Thread-safe. */
final class SpareSessions implements AutoCloseable {
    private static final int MOST = 32;

    private final Deque<SpaceSession> idle = new ArrayDeque<>();
    private boolean closed;

    Optional<SpaceSession> take() {
        Optional<SpaceSession> next = poll();
        while (next.isPresent() && !next.get().isUsable()) {
            next.get().close();
            next = poll();
        }
        return next;
    }

    /** Takes over a session that no thread is using. */
    void keep(SpaceSession session) {
        try {
            session.reset();
            if (offer(session)) {
                return;
            }
        } catch (QSpaceException e) {
            // It is of no more use, and its transaction has committed all the same.
        }
        session.close();
    }

    @Override
    public void close() {
        List<SpaceSession> all;
        synchronized (this) {
            closed = true;
            all = List.copyOf(idle);
            idle.clear();
        }
        all.forEach(SpaceSession::close);
    }

    private synchronized Optional<SpaceSession> poll() {
        return Optional.ofNullable(idle.pollFirst());
    }

    private synchronized boolean offer(SpaceSession session) {
        return !closed && idle.size() < MOST && idle.offerFirst(session);
    }
}
