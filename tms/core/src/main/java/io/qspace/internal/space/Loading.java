package io.qspace.internal.space;

import static java.lang.System.Logger.Level.DEBUG;

import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.Transit;
import io.qspace.internal.record.FieldCounts;
import io.qspace.internal.space.Search.Found;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Takes one channel's messages from its transmission queue, and sets aside those that it cannot carry. */
final class Loading implements Dock.Loader {
    private static final System.Logger LOG = System.getLogger(Loading.class.getName());

    private final Engine engine;
    private final ChannelSettings channel;
    private final Search search;

    Loading(Engine engine, LocalSession session, ChannelSettings channel) {
        this.engine = engine;
        this.channel = channel;
        QueueState queue = engine.routes.transmissionQueue(channel.transmissionQueue(), "Channel " + channel.name());
        // Two readers of one stream would send it out of order.
        this.search = channel.type().isClustered()
                ? open(engine, session, queue, Filter.ofChannel(channel.name()), Access.INPUT)
                : open(engine, session, queue, new Filter(Match.any()), Access.EXCLUSIVE);
    }

    static Search open(Engine engine, LocalSession session, QueueState queue, Filter filter, Access access) {
        Route.ToQueue route = new Route.ToQueue(queue, queue.settings().defaults(), List.of());
        return engine.guard.call(() -> new Search(engine, session, route, filter, access));
    }

    @Override
    public boolean await(Duration wait) {
        Optional<Found> found = hold(wait);
        found.ifPresent(this::release);
        return found.isPresent();
    }

    @Override
    public List<Cargo> load(Dock.Limits limits, Duration wait) {
        List<Cargo> batch = new ArrayList<>();
        try {
            fill(batch, limits, wait);
        } catch (QSpaceException e) {
            // What is loaded can go; the next batch will meet the same fault.
            if (batch.isEmpty()) {
                throw e;
            }
        }
        return batch;
    }

    @Override
    public void close() {
        engine.guard.run(search::close);
    }

    private void fill(List<Cargo> batch, Dock.Limits limits, Duration wait) {
        long bytes = 0;
        long fields = 0;
        long since = System.nanoTime();
        while (batch.size() < limits.messages()) {
            Duration patience = batch.isEmpty() ? wait : limits.linger();
            Found found = hold(patience.minusNanos(System.nanoTime() - since)).orElse(null);
            if (found == null) {
                return;
            }
            long size = storedBytes(found);
            long mostFields = FieldCounts.of(found.delivery(), Consignor.MAX_HOPS);
            if (!batch.isEmpty() && (bytes + size > limits.bytes() || fields + mostFields > FieldCounts.MOST_IN_CALL)) {
                release(found);
                return;
            }
            Optional<Cargo> cargo = take(found, limits);
            if (cargo.isPresent()) {
                since = batch.isEmpty() ? System.nanoTime() : since;
                batch.add(cargo.get());
                bytes += size;
                fields += FieldCounts.of(
                        found.delivery(), cargo.get().transit().hops().size());
            }
        }
    }

    /** Empty if the message has become a dead letter instead. */
    private Optional<Cargo> take(Found found, Dock.Limits limits) {
        Optional<Cargo> cargo;
        try {
            cargo = engine.transfers.cargoOf(found);
            Optional<QSpaceException> objection = objectionTo(found, cargo.map(Cargo::transit), limits);
            if (objection.isPresent()) {
                Transit nowhere = Transit.to(engine.identity().name(), channel.transmissionQueue());
                setAside(found, cargo.orElseGet(() -> new Cargo(found.delivery(), nowhere)), objection.get());
                return Optional.empty();
            }
        } catch (RuntimeException e) {
            release(found);
            throw e;
        }
        engine.keeper.withRoom(engine.keeper.bytesFor(found.entry()), () -> addToBatch(found));
        return cargo;
    }

    private Unit addToBatch(Found found) {
        Unit batch = engine.shipments.unitOf(channel.name());
        batch.dequeues.add(found.entry());
        if (Keeper.keeps(found.entry().queue())) {
            engine.keeper.keep(
                    batch, batch.changes, found.entry(), found.delivery(), "was sent by channel " + channel.name());
        }
        return batch;
    }

    private void setAside(Found found, Cargo cargo, QSpaceException objection) {
        engine.transfers
                .replace(
                        found,
                        Consignor.ofSpace(engine).refuse(cargo, objection),
                        channel.usesDeadLetters() ? Dock.DeadLetters.ALL : Dock.DeadLetters.DISCARDABLE)
                .ifPresent(obstacle -> {
                    throw obstacle.stopping(channel.name());
                });
    }

    private Optional<QSpaceException> objectionTo(Found found, Optional<Transit> transit, Dock.Limits limits) {
        if (transit.isEmpty()) {
            return Optional.of(Refusals.of(
                    Reason.INVALID_ARGUMENT,
                    Refusals.NO_TRANSMISSION_HEADER,
                    "The message is on transmission queue %s and has no destination; send it to a remote queue"
                            .formatted(channel.transmissionQueue())));
        }
        int bytes = found.delivery().envelope().body().remaining();
        return bytes <= limits.messageBytes()
                ? Optional.empty()
                : Optional.of(Refusals.of(
                        Reason.MESSAGE_TOO_LARGE,
                        Refusals.TOO_LARGE_FOR_CHANNEL,
                        "The body has %d bytes, and channel %s carries at most %d; raise MAXMSGL at both its ends"
                                .formatted(bytes, channel.name(), limits.messageBytes())));
    }

    private Optional<Found> hold(Duration wait) {
        while (true) {
            try {
                Optional<Found> found = search.hold(null, wait);
                // A batch keeps the queue's order by itself, even for a stray message that is indexed by its group.
                if (found.isPresent() && found.get().entry().group() != 0) {
                    engine.guard.run(search::leaveGroup);
                }
                return found;
            } catch (QSpaceException e) {
                if (e.reason() != Reason.DAMAGED) {
                    throw e;
                }
                LOG.log(DEBUG, "Channel " + channel.name() + " passes over a message that is set aside", e);
            }
        }
    }

    private long storedBytes(Found found) {
        Bodies.Stored body = engine.guard.call(() -> Objects.requireNonNull(
                engine.state.bodies().find(found.entry().id().body())));
        return body.size();
    }

    private void release(Found found) {
        engine.guard.run(() -> engine.state.entries().offer(found.entry().slot()));
    }
}
