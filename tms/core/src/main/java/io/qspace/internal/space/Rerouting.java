package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Dock.DeadLetters;
import io.qspace.internal.port.Transit;
import io.qspace.internal.space.Search.Found;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One pass over a cluster channel's waiting messages, which moves those that the cluster now sends another way. */
final class Rerouting {
    private final Engine engine;
    private final String channel;
    private final boolean all;

    Rerouting(Engine engine, String channel, boolean all) {
        this.engine = engine;
        this.channel = channel;
        this.all = all;
    }

    /** Returns how many have moved. Those that stay are held until the end, or the search would meet them again. */
    long run(LocalSession session, QueueState queue) {
        Search search = Loading.open(engine, session, queue, Filter.ofChannel(channel), Access.INPUT);
        List<Integer> held = new ArrayList<>();
        long moved = 0;
        try {
            for (Optional<Found> found = search.hold(null, Duration.ZERO);
                    found.isPresent();
                    found = search.hold(null, Duration.ZERO)) {
                held.add(found.get().entry().slot());
                if (move(found.get())) {
                    held.remove(held.size() - 1);
                    moved++;
                }
            }
            return moved;
        } finally {
            engine.guard.run(() -> {
                search.close();
                search.leaveGroup();
                held.forEach(engine.state.entries()::offer);
            });
        }
    }

    private boolean move(Found found) {
        Cargo cargo = engine.transfers.cargoOf(found).orElse(null);
        if (cargo == null || !(all || cargo.transit().binding() == Transit.Binding.NOT_FIXED)) {
            return false;
        }
        Consignment consignment;
        try {
            consignment = Consignor.ofRerouting(engine, channel)
                    .forward(new Cargo(cargo.message(), asBeforeThisSpace(cargo.transit())));
        } catch (QSpaceException undecided) {
            engine.guard.requireWorking();
            return false;
        }
        QSpaceException refusal = consignment.refusal();
        Transit chosen = consignment.first().message().transit();
        boolean leadsNowhere = refusal != null
                && (refusal.reason() == Reason.UNKNOWN_QUEUE || refusal.reason() == Reason.UNKNOWN_SPACE);
        return (chosen == null || !chosen.channel().equals(channel))
                && engine.transfers
                        .replace(found, consignment, all && leadsNowhere ? DeadLetters.ALL : DeadLetters.NOT_YET)
                        .isEmpty();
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
