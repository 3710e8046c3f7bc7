package io.qspace.internal.channel;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ChannelType;
import io.qspace.internal.model.SpaceInserts;
import io.qspace.internal.net.Conversation;
import io.qspace.internal.net.Guest;
import io.qspace.internal.net.PeerCall;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.SpaceIdentity;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The called end of one connection. It is for the one channel and space that the peer was admitted as. */
final class Answering implements Conversation {
    private final Channel channel;
    private final Guest guest;
    private final Arrival arrival;
    private final AtomicBoolean greeted = new AtomicBoolean();
    private volatile @Nullable Receiver receiver;
    private volatile @Nullable Rendezvous requester;

    Answering(Channel channel, Guest guest, Arrival arrival) {
        this.channel = channel;
        this.guest = guest;
        this.arrival = arrival;
    }

    @Override
    public Object answer(PeerCall<?> call) {
        Receiver receiving = receiver;
        Rendezvous serving = requester;
        if (call instanceof ChannelCall.Push push && receiving != null) {
            return receiving.answer(push.request());
        }
        if (call instanceof ChannelCall.Pull pull && serving != null) {
            return serving.pull(pull.answer());
        }
        if (call instanceof ChannelCall.Hello hello && !greeted.getAndSet(true)) {
            return greet(hello.space(), settingsFor(hello.type()));
        }
        if (call instanceof ChannelCall.Ping ping) {
            settingsFor(ping.type());
            return ping.text();
        }
        throw new IllegalArgumentException("a channel's peer made a call out of turn");
    }

    @Override
    public void close() {
        Receiver receiving = receiver;
        Rendezvous serving = requester;
        if (receiving != null) {
            channel.reception.release(receiving);
        }
        if (serving != null) {
            serving.abandon();
        }
    }

    private ChannelCall.Welcome greet(SpaceIdentity peer, ChannelSettings settings) {
        if (!arrival.peerSpace().orElse("").equals(peer.name())) {
            throw new IllegalArgumentException("a channel's peer has changed its name since it was admitted");
        }
        if (SpaceInserts.isNameless(arrival.channel())) {
            throw new IllegalArgumentException("a channel's peer does not know the channel's name");
        }
        String address = arrival.address().getHostAddress();
        if (settings.type() == ChannelType.SDR) {
            settings.requireDialable();
            channel.call(true);
        } else if (settings.type() == ChannelType.SVR) {
            Rendezvous meeting = new Rendezvous(peer, () -> requireRightsFor(settings));
            channel.serve(meeting, address);
            requester = meeting;
        } else {
            receiver = channel.reception.admit(
                    settings, new Receiver.Visitor(peer, address, guest.session(), guest::hangUp));
        }
        return new ChannelCall.Welcome(settings.type() == ChannelType.SDR);
    }

    /** A server sends to whoever calls, where a sender calls back only at its own CONNAME. */
    private void requireRightsFor(ChannelSettings settings) {
        if (settings.type() == ChannelType.SVR) {
            guest.session().requireMayCollect(settings.transmissionQueue());
        }
    }

    private ChannelSettings settingsFor(ChannelType caller) {
        ChannelSettings settings = channel.settings();
        if (!settings.type().answers(caller)) {
            throw new QSpaceException(
                    Reason.WRONG_OBJECT_TYPE,
                    "Channel %s of space %s is a %s, which takes no call from a %s; define one of the ends again"
                            .formatted(
                                    settings.name(), guest.session().identity().name(), settings.type(), caller));
        }
        settings.requireWorkable();
        requireRightsFor(settings);
        channel.requireNotStopped();
        return settings;
    }
}
