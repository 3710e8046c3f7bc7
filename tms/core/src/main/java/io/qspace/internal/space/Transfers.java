package io.qspace.internal.space;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.internal.port.Address;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.Dock.DeadLetters;
import io.qspace.internal.port.Dock.Obstacle;
import io.qspace.internal.port.Replies;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Transit;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.space.Search.Found;
import io.qspace.internal.state.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Puts messages that are on their way where they next belong: on their queue, on a transmission queue, or among the dead
 * letters. They keep their ids, senders and times. Must not have the lock.
 */
final class Transfers {
    private static final System.Logger LOG = System.getLogger(Transfers.class.getName());

    private final Engine engine;

    private record Transfer(Delivery message, Consignment consignment, Optional<String> failureQueue) {
        Transfer(Delivery message, Consignment consignment) {
            this(message, consignment, message.envelope().failTo());
        }
    }

    private record Attempt(Optional<Obstacle> obstacle, long ticket) {}

    Transfers(Engine engine) {
        this.engine = engine;
    }

    /** Returns a held message with its transmission header, if it has one. */
    Optional<Cargo> cargoOf(Found held) {
        return transitOf(held.entry()).map(transit -> new Cargo(held.delivery(), transit));
    }

    Optional<Transit> transitOf(Entry entry) {
        return engine.store.readRecord(entry.id().body()).map(Fields::of).flatMap(MessageCodec::decodeTransit);
    }

    Optional<Obstacle> land(
            List<Cargo> batch, Optional<ChannelPosition> position, DeadLetters deadLetters, SpaceSession peer) {
        String channel = position.map(ChannelPosition::channel).orElse("");
        List<Transfer> transfers =
                batch.stream().map(cargo -> transferOf(cargo, channel, peer)).toList();
        return commit(
                transfers, deadLetters, unit -> position.map(Change.Reach::new).ifPresent(unit.changes::add));
    }

    /** Replaces a held message with a consignment of it. If that meets an obstacle, the message is still held. */
    Optional<Obstacle> replace(Found held, Consignment consignment, DeadLetters deadLetters) {
        return commit(
                List.of(new Transfer(held.delivery(), consignment)),
                deadLetters,
                unit -> unit.dequeues.add(held.entry()));
    }

    private Transfer transferOf(Cargo cargo, String channel, SpaceSession peer) {
        Consignor consignor = Consignor.ofArrival(engine, cargo.transit());
        // News needs no right of its own, but a peer that may no longer connect is not heard.
        if (ClusterQueues.isBulletin(cargo, channel, engine.state.definitions()) && peer.isUsable()) {
            return new Transfer(cargo.message(), consignor.bulletin(cargo), Optional.empty());
        }
        try {
            peer.requireMayDeliver(cargo);
        } catch (QSpaceException refusal) {
            if (refusal.reason() != Reason.NOT_AUTHORIZED || !peer.isUsable()) {
                throw refusal;
            }
            // A report or a notice would let the peer write to a queue of its choice after all.
            Envelope envelope = cargo.message().envelope();
            Delivery letter = envelope.replyTo().filter(this::isHere).isPresent()
                    ? cargo.message().withEnvelope(envelope.reports(Reports.none()))
                    : cargo.message();
            return new Transfer(
                    letter,
                    consignor.refuse(new Cargo(letter, cargo.transit()), refusal),
                    envelope.failTo().filter(address -> !isHere(address)));
        }
        return new Transfer(cargo.message(), consignor.forward(cargo));
    }

    private boolean isHere(String address) {
        return engine.routes.isThisSpace(Address.parse(address).space());
    }

    private Optional<Obstacle> commit(List<Transfer> transfers, DeadLetters deadLetters, Consumer<Unit> rest) {
        int bytes = (int) Math.min(
                Integer.MAX_VALUE,
                transfers.stream()
                        .mapToLong(transfer -> transfer.consignment().bytesNeeded())
                        .sum());
        List<String> warnings = new ArrayList<>();
        while (true) {
            Optional<Attempt> attempt = engine.guard.call(() -> engine.room.admits(bytes)
                    ? Optional.of(attempt(transfers, deadLetters, rest, warnings))
                    : Optional.empty());
            if (attempt.isPresent()) {
                engine.journal.await(attempt.get().ticket());
                if (attempt.get().obstacle().isEmpty()) {
                    warnings.forEach(warning -> LOG.log(WARNING, warning));
                }
                return attempt.get().obstacle();
            }
            engine.room.make(bytes);
        }
    }

    private Attempt attempt(
            List<Transfer> transfers, DeadLetters deadLetters, Consumer<Unit> rest, List<String> warnings) {
        engine.guard.requireWorking();
        Unit unit = engine.units.begin(engine.identity().name());
        for (int index = 0; index < transfers.size(); index++) {
            Transfer transfer = transfers.get(index);
            Optional<QSpaceException> refusal = refusalOf(transfer.consignment());
            if (refusal.isEmpty()) {
                Failure note = transfer.message().failure().orElse(null);
                transfer.consignment().parts().forEach(part -> engine.placement.place(unit, unit.changes, part, note));
            } else if (mayBeDeadLetter(transfer.message(), refusal.get(), deadLetters)) {
                warnings.add(deadLetter(unit, transfer, refusal.get()));
            } else {
                Obstacle obstacle = new Obstacle(index, transfer.message(), refusal.get(), mayPass(refusal.get()));
                return new Attempt(Optional.of(obstacle), engine.units.rollBack(unit, false, List.of()));
            }
        }
        rest.accept(unit);
        return new Attempt(Optional.empty(), engine.units.commit(unit));
    }

    private Optional<QSpaceException> refusalOf(Consignment consignment) {
        try {
            consignment.parts().forEach(engine.placement::admit);
            return Optional.empty();
        } catch (QSpaceException refusal) {
            return Optional.of(refusal);
        }
    }

    private static boolean mayPass(QSpaceException refusal) {
        return refusal.reason() == Reason.QUEUE_FULL || refusal.reason() == Reason.PUT_INHIBITED;
    }

    private static boolean mayBeDeadLetter(Delivery message, QSpaceException refusal, DeadLetters deadLetters) {
        return switch (deadLetters) {
            case NOT_YET -> false;
            case HOPELESS -> !mayPass(refusal);
            case DISCARDABLE -> message.envelope().reports().discardsUndeliverable();
            case ALL -> true;
        };
    }

    /** Also tells the message's failure queue. Returns a line for the server's log. */
    private String deadLetter(Unit unit, Transfer transfer, QSpaceException refusal) {
        Delivery message = transfer.message();
        Consignment consignment = transfer.consignment();
        engine.placement.placeOrPark(
                unit,
                unit.changes,
                consignment.refusedWith(refusal),
                message.failure().orElse(null));
        String cause = Texts.cause(String.valueOf(refusal.getMessage()));
        Failure failure = Failure.of(Failure.Kind.UNDELIVERABLE, message.id(), consignment.address(), 0, cause)
                .withReasonCode(refusal.reasonCode());
        Envelope notice = Replies.answering(
                message, Envelope.text(cause).persistence(message.envelope().persistence()));
        transfer.failureQueue()
                .map(queue -> Consignor.ofSpace(engine).consignOrNote(queue, notice, null))
                .ifPresent(told -> engine.placement.placeOrPark(unit, unit.changes, told, failure));
        return "Message %s for %s %s: %s"
                .formatted(
                        message.id(),
                        consignment.address(),
                        message.envelope().reports().discardsUndeliverable()
                                ? "was discarded, as its sender asked"
                                : "has become a dead letter",
                        cause);
    }
}
