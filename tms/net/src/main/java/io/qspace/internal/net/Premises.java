package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.qspace.internal.port.Sessions;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** What the connections that came to one socket have in common, with a place for each of their sessions. Thread-safe. */
final class Premises {
    final Door door;
    final Sessions sessions;
    final Executor workers;
    final Finisher finisher;

    private final int places;
    private final BooleanSupplier listening;
    private final AtomicInteger taken = new AtomicInteger();

    final class Place {
        private final AtomicBoolean left = new AtomicBoolean();

        /** Harmless when repeated. */
        void leave() {
            if (!left.getAndSet(true)) {
                taken.decrementAndGet();
            }
        }
    }

    Premises(Door door, Sessions sessions, Executor workers, int places, BooleanSupplier listening) {
        this.door = door;
        this.sessions = sessions;
        this.workers = workers;
        this.finisher = new Finisher(workers);
        this.places = places;
        this.listening = listening;
    }

    int placesTaken() {
        return taken.get();
    }

    Optional<Place> takePlace() {
        boolean free = taken.getAndUpdate(count -> Math.min(count + 1, places)) < places;
        return free ? Optional.of(new Place()) : Optional.empty();
    }

    /**
     * Lets one more session in through a connection, if a new connection would get as far. A replica shares none, since
     * each of its receives waits for the followers, and the sessions would take turns at that.
     */
    Optional<Place> takePlaceThrough(Channel channel) {
        boolean welcome = listening.getAsBoolean() && !sessions.isReplicated() && door.wouldLetInAgain(channel);
        return welcome ? takePlace() : Optional.empty();
    }
}
