package io.qspace.internal.channel;

import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.ChannelStatus.State;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.SpaceIdentity;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A channel's receivers: at most one for each peer. The monitor keeps a peer's next from working beside its last. */
final class Reception {
    private final Dock dock;
    private final SpaceIdentity here;
    private final Runnable requireOpen;
    private final Supplier<Meter> newMeter;
    private final Map<String, Receiver> receivers = new HashMap<>();
    private final Map<String, Meter> meters = new ConcurrentHashMap<>();

    Reception(Dock dock, SpaceIdentity here, Runnable requireOpen, Supplier<Meter> newMeter) {
        this.dock = dock;
        this.here = here;
        this.requireOpen = requireOpen;
        this.newMeter = newMeter;
    }

    /** Needs no monitor. */
    Collection<Meter> meters() {
        return meters.values();
    }

    /** Returns once no earlier connection from this peer can land anything. */
    synchronized Receiver admit(ChannelSettings settings, Receiver.Visitor visitor) {
        requireOpen.run();
        String peer = visitor.identity().name();
        Meter meter = meterOf(peer);
        Receiver receiver = new Receiver(dock, settings, here, visitor, meter);
        Receiver earlier = receivers.put(peer, receiver);
        if (earlier != null) {
            earlier.dismiss("Channel " + settings.name() + " has a newer connection from space " + peer);
            earlier.visitor().hangUp().run();
        }
        meter.meet(peer, visitor.address());
        meter.enter(State.BINDING);
        return receiver;
    }

    /** For a receiver whose connection has ended. */
    synchronized void release(Receiver receiver) {
        String peer = receiver.visitor().identity().name();
        if (receivers.remove(peer, receiver)) {
            if (!receiver.hasEnded()) {
                meterOf(peer).failed("Lost the link to space " + peer + ". Its end of the channel will try again");
            }
            meterOf(peer).enter(State.INACTIVE);
        }
    }

    /**
     * Ends the receiver of one peer, or of all if none is named. Without force the link stays, so that the sender hears
     * that its next batch has not landed, and is left in no doubt.
     */
    synchronized void dismiss(String peer, boolean force, String cause) {
        receivers.forEach((name, receiver) -> {
            if (peer.isEmpty() || peer.equals(name)) {
                receiver.dismiss(cause);
                if (force) {
                    receiver.visitor().hangUp().run();
                }
                meterOf(name).enter(State.INACTIVE);
            }
        });
    }

    private Meter meterOf(String peer) {
        return meters.computeIfAbsent(peer, first -> newMeter.get());
    }
}
