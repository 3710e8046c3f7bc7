package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Dock.DeadLetters;
import io.qspace.internal.port.Transit;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.space.Search.Found;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import java.util.Optional;
import java.util.Set;

/** One pass over a cluster channel's waiting messages, which moves those that the cluster now sends another way. */
final class Rerouting {
    private static final Set<Reason> HOPELESS =
            Set.of(Reason.UNKNOWN_QUEUE, Reason.UNKNOWN_SPACE, Reason.NOT_AUTHORIZED);

    private final Engine engine;
    private final Entries entries;
    private final String channel;
    private final boolean all;

    Rerouting(Engine engine, String channel, boolean all) {
        this.engine = engine;
        this.entries = engine.state.entries();
        this.channel = channel;
        this.all = all;
    }

    /** Returns how many have moved. One that stays is never held, or its channel could send a later one before it. */
    long run(LocalSession session, QueueState queue) {
        long moved = 0;
        Optional<Entry> next = after(Place.START, queue);
        for (; next.isPresent() && session.isUsable(); next = after(next.get().place(), queue)) {
            if (move(next.get(), queue)) {
                moved++;
            }
        }
        return moved;
    }

    private Optional<Entry> after(Place place, QueueState queue) {
        return engine.guard.call(() -> {
            int slot = queue.ready().after(place, StoredMessage.hashOf(channel));
            return slot == NONE ? Optional.empty() : Optional.of(entries.describe(slot));
        });
    }

    private boolean move(Entry waiting, QueueState queue) {
        Cargo cargo;
        Consignment consignment;
        try {
            cargo = movable(waiting).orElse(null);
            if (cargo == null) {
                return false;
            }
            consignment = consign(cargo);
        } catch (QSpaceException unreadable) {
            engine.guard.requireWorking();
            return false;
        }
        Transit chosen = consignment.first().message().transit();
        if ((chosen != null && chosen.channel().equals(channel)) || !hold(waiting, queue)) {
            return false;
        }
        boolean moved = false;
        try {
            DeadLetters deadLetters = all && leadsNowhere(consignment) ? DeadLetters.ALL : DeadLetters.NOT_YET;
            moved = engine.transfers
                    .replace(new Found(waiting, cargo.message()), consignment, deadLetters)
                    .isEmpty();
            return moved;
        } finally {
            if (!moved) {
                engine.guard.run(() -> entries.offer(waiting.slot()));
            }
        }
    }

    private Consignment consign(Cargo cargo) {
        Consignor consignor = Consignor.ofRerouting(engine, channel);
        if (!cargo.transit().queue().equals(Bulletin.QUEUE)) {
            return consignor.forward(cargo);
        }
        String why = "Channel " + channel + " is gone; a member that is reached another way is told everything again";
        return consignor.refuse(cargo, new QSpaceException(Reason.UNKNOWN_SPACE, why));
    }

    private Optional<Cargo> movable(Entry entry) {
        return engine.transfers
                .transitOf(entry)
                .filter(transit ->
                        transit.channel().equals(channel) && (all || transit.binding() == Transit.Binding.NOT_FIXED))
                .flatMap(transit ->
                        engine.store.read(entry).map(message -> new Cargo(message, asBeforeThisSpace(transit))));
    }

    /** False if the channel has taken the message meanwhile. */
    private boolean hold(Entry waiting, QueueState queue) {
        return engine.guard.call(() -> {
            int slot = queue.ready().at(waiting.place());
            boolean waits =
                    slot == waiting.slot() && entries.describe(slot).id().equals(waiting.id());
            if (waits) {
                entries.hold(slot);
            }
            return waits;
        });
    }

    private static boolean leadsNowhere(Consignment consignment) {
        QSpaceException refusal = consignment.refusal();
        return refusal != null && HOPELESS.contains(refusal.reason());
    }

    /** The last hop is this space's own choice, which is now made again. */
    private static Transit asBeforeThisSpace(Transit transit) {
        return new Transit(
                transit.space(),
                transit.queue(),
                transit.hops().subList(0, Math.max(0, transit.hops().size() - 1)),
                "",
                transit.cluster(),
                transit.binding());
    }
}
