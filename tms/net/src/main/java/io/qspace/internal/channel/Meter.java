package io.qspace.internal.channel;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.ChannelStatus.State;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What one end of a channel is doing with one peer. It logs each new error once, and the recovery. Thread-safe. */
final class Meter {
    private static final System.Logger LOG = System.getLogger(Meter.class.getName());

    private final String channel;
    private final Consumer<Meter> onChange;
    private State state = State.INACTIVE;
    private String peer = "";
    private String address = "";
    private String lastError = "";
    private long messages;
    private long batches;
    private long bytes;
    private long failures;
    private Optional<Instant> lastBatch = Optional.empty();
    private Optional<Instant> nextAttempt = Optional.empty();

    /** The listener hears of each change of state, outside the monitor. */
    Meter(String channel, Consumer<Meter> onChange) {
        this.channel = channel;
        this.onChange = onChange;
    }

    synchronized void meet(String space, String where) {
        peer = space;
        address = where;
    }

    synchronized String peer() {
        return peer;
    }

    synchronized long failures() {
        return failures;
    }

    synchronized boolean isConnected() {
        return state == State.RUNNING || state == State.PAUSED;
    }

    void enter(State next) {
        synchronized (this) {
            if (state == next) {
                return;
            }
            state = next;
            nextAttempt = next == State.RETRYING ? nextAttempt : Optional.empty();
        }
        onChange.accept(this);
    }

    /** Notes that the channel has carried a batch, or has none to carry. Merely connecting proves too little. */
    void works() {
        synchronized (this) {
            if (failures > 0) {
                LOG.log(INFO, "Channel " + channel + " works again");
            }
            failures = 0;
            lastError = "";
        }
        enter(State.RUNNING);
    }

    void carried(List<Cargo> batch) {
        synchronized (this) {
            messages += batch.size();
            batches++;
            bytes += batch.stream()
                    .mapToLong(cargo -> cargo.message().envelope().body().remaining())
                    .sum();
            lastBatch = Optional.of(Instant.now());
        }
        works();
    }

    void paused(String cause) {
        synchronized (this) {
            lastError = cause;
        }
        enter(State.PAUSED);
    }

    synchronized void failed(String cause) {
        if (failures++ == 0 || !cause.equals(lastError)) {
            LOG.log(WARNING, "Channel " + channel + " has failed. " + cause);
        }
        lastError = cause;
    }

    void retryingIn(Duration delay) {
        synchronized (this) {
            nextAttempt = Optional.of(Instant.now().plus(delay));
        }
        enter(State.RETRYING);
    }

    /** Gives the channel all its retries again. */
    synchronized void forgive() {
        failures = 0;
    }

    /** Adds what is happening to what the log says. */
    synchronized ChannelStatus over(ChannelStatus atRest) {
        boolean stopping = atRest.state() == State.STOPPED && state != State.INACTIVE;
        return new ChannelStatus(
                atRest.channel(),
                atRest.type(),
                peer.isEmpty() ? atRest.peer() : peer,
                address.isEmpty() ? atRest.address() : address,
                stopping ? State.STOPPING : state == State.INACTIVE ? atRest.state() : state,
                lastError,
                atRest.progress(),
                new ChannelStatus.Traffic(messages, batches, bytes, lastBatch, failures, nextAttempt));
    }
}
