package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.delivery.Monitors;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One adapter's holds on its spaces, each opened on first use. Its monitor guards its state, and is not held while a
 * space opens or closes.
 *
 * <p>Recovery may ask for a session before the adapter starts, and gets one. No hold is kept then, since an adapter
 * that never starts is never stopped. After the stop nothing opens, so that a redeployed adapter finds the space free.
 */
final class Spaces {
    private enum State {
        NEW,
        STARTED,
        STOPPED
    }

    private final Map<String, Space> held = new HashMap<>();
    private State state = State.NEW;

    SpaceSession openSession(SpaceUrl url) {
        return with(url, space -> space.openSession(url.caller()));
    }

    /** Throws the real reason why a space will not open, which a container's pool would bury. */
    void requireOpen(SpaceUrl url) {
        Space unused = with(url, Function.identity());
    }

    /** Waits before another try, and tells whether the adapter still runs. */
    synchronized boolean pause(Duration duration) {
        return !Monitors.await(this, () -> state == State.STOPPED, duration);
    }

    synchronized void start() {
        state = State.STARTED;
    }

    void stop() {
        List<Space> holds;
        synchronized (this) {
            state = State.STOPPED;
            holds = List.copyOf(held.values());
            held.clear();
            notifyAll();
        }
        holds.forEach(Space::close);
    }

    /** All users share one hold, so that wrong passwords leave nothing behind. */
    private <R> R with(SpaceUrl signedOn, Function<Space, R> use) {
        SpaceUrl url = signedOn.anonymous();
        Space known = known(url);
        if (known != null) {
            return use.apply(known);
        }
        Space opened = Space.open(url);
        try {
            return use.apply(opened);
        } finally {
            if (!keep(url, opened)) {
                opened.close();
            }
        }
    }

    private synchronized @Nullable Space known(SpaceUrl url) {
        if (state == State.STOPPED) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE, "The resource adapter for " + url + " has stopped; deploy it again");
        }
        return held.get(url.text());
    }

    private synchronized boolean keep(SpaceUrl url, Space space) {
        return state == State.STARTED && held.putIfAbsent(url.text(), space) == null;
    }
}
