package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.UnitId;
import io.qspace.internal.port.XaErrors;
import io.qspace.internal.thread.Daemons;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.transaction.xa.XAException;

/** A remote session's way to its server, which turns the loss of the link into what the port promises. Thread-safe. */
final class Circuit {
    /** A container asks before each call whether its session is usable, which must not cost a round trip each time. */
    private static final Duration CHECK_LASTS = Duration.ofMillis(500);

    private final ClientLane lane;
    private final SpaceIdentity identity;
    private final Inquest inquest;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile long checkDueNanos = System.nanoTime();

    interface Exchange<R> {
        R run() throws LinkLostException, XAException;
    }

    Circuit(Line line, Inquest inquest) {
        this.lane = line.lane();
        this.identity = line.identity();
        this.inquest = inquest;
    }

    ClientLane lane() {
        return lane;
    }

    SpaceIdentity identity() {
        return identity;
    }

    /** Asks the server, unless that said so a moment ago and has refused nothing since. */
    boolean isUsable() {
        if (System.nanoTime() - checkDueNanos < 0) {
            return lane.isOpen();
        }
        try {
            boolean usable = call(new Call.Check(), Stake.NOTHING);
            checkDueNanos = System.nanoTime() + (usable ? CHECK_LASTS.toNanos() : 0);
            return usable;
        } catch (QSpaceException e) {
            return false;
        }
    }

    <R> R call(Call<R> call, Stake stake) {
        return outsideXa(() -> lane.call(call), stake);
    }

    <R> R outsideXa(Exchange<R> exchange, Stake stake) {
        try {
            return run(exchange, stake);
        } catch (XAException e) {
            throw stake.lost(identity.name(), lane.drop(e));
        }
    }

    <R> R xa(Exchange<R> exchange) throws XAException {
        try {
            return run(exchange, Stake.NOTHING);
        } catch (QSpaceException e) {
            throw XaErrors.unreachable(e);
        }
    }

    /** Makes a call that has nothing left to do once the session has ended. */
    void tell(Call.Action call) {
        try {
            lane.callOutsideXa(call);
        } catch (LinkLostException e) {
            // The server closes the session of a lost link.
        }
    }

    Outcome outcomeOf(UnitId unit) {
        return closed.get() ? Outcome.UNKNOWN : inquest.outcomeOf(identity, unit);
    }

    void whenLost(Consumer<QSpaceException> action) {
        // The action may block, as in an application's log handler, and the event loop may be on a caller's thread.
        lane.whenLost(loss -> Daemons.create(
                        "qspace-link-lost", () -> action.accept(Stake.NOTHING.lost(identity.name(), loss)))
                .start());
    }

    void close() {
        if (closed.compareAndSet(false, true)) {
            try (lane) {
                tell(new Call.Close());
            }
        }
    }

    private <R> R run(Exchange<R> exchange, Stake stake) throws XAException {
        try {
            return exchange.run();
        } catch (LinkLostException e) {
            if (closed.get() && !e.inFlight()) {
                throw new QSpaceException(Reason.CLOSED, "The connection is closed; open another");
            }
            throw stake.lost(identity.name(), e);
        } catch (QSpaceException | XAException refusal) {
            checkDueNanos = System.nanoTime();
            throw refusal;
        }
    }
}
