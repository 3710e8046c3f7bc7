package io.qspace.internal.channel;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.net.PeerLink;
import io.qspace.internal.port.ChannelStatus.State;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.util.Optional;

/** What a channel's agent does with one connection, in each of the pairings. */
@SuppressWarnings("try") // A hook is a resource only so that it is withdrawn.
final class Errands {
    private final Channel channel;
    private final Dock dock;
    private final Dialer dialer;
    private final Meter meter;

    Errands(Channel channel, Dock dock, Dialer dialer, Meter meter) {
        this.channel = channel;
        this.dock = dock;
        this.dialer = dialer;
        this.meter = meter;
    }

    /** Calls the other end, and sends or receives as this end's type says. */
    void call(ChannelSettings settings, Halt halt) throws IOException {
        if (settings.type().sends()) {
            push(settings, halt);
        } else {
            pull(settings, halt);
        }
    }

    /** Returns the errand of a server that its requester has called. */
    Agent.Errand serve(Rendezvous requester, String address) {
        return new Agent.Errand() {
            @Override
            public void run(ChannelSettings settings, Halt halt) throws IOException {
                meter.meet(requester.identity().name(), address);
                meter.enter(State.BINDING);
                try (Dock.Loader loader = dock.openLoader(settings);
                        Halt.Hook wait = halt.whenAsked(loader::close)) {
                    send(settings, loader, requester, halt);
                } catch (QSpaceException refusal) {
                    requester.fail(refusal);
                    throw refusal;
                }
            }

            @Override
            public boolean retries() {
                return false;
            }

            @Override
            public void abandon() {
                requester.close();
            }
        };
    }

    private void push(ChannelSettings settings, Halt halt) throws IOException {
        try (Dock.Loader loader = dock.openLoader(settings);
                Halt.Hook wait = halt.whenAsked(loader::close)) {
            if (!awaitWork(settings, loader, halt)) {
                return;
            }
            try (PeerLink link = dial(settings, halt);
                    Halt.Hook hangUp = halt.whenForced(link::close)) {
                link.call(new ChannelCall.Hello(settings.type(), dialer.here()));
                send(settings, loader, new Pushed(link), halt);
            }
        }
    }

    /** A cluster's sender stays off the network until it has something to do. False if it is halted first. */
    private boolean awaitWork(ChannelSettings settings, Dock.Loader loader, Halt halt) {
        boolean due = !settings.type().isClustered()
                || meter.failures() > 0
                || dock.ledger(settings.name()).inDoubt().isPresent();
        while (!channel.takeDemand() && !due && !halt.isAsked()) {
            due = loader.await(Sender.GLANCE);
        }
        return !halt.isAsked();
    }

    private void send(ChannelSettings settings, Dock.Loader loader, Partner partner, Halt halt) throws IOException {
        try (Halt.Hook hangUp = halt.whenForced(partner::close)) {
            Sender sender = new Sender(dock, settings, partner, meter, halt);
            sender.run(loader);
            if (partner instanceof Rendezvous requester && channel.isClosed()) {
                // After a goodbye the requester would not call again, and no one else can start this end.
                requester.fail(channel.closure());
            } else {
                sender.sayGoodbye();
            }
        }
    }

    private void pull(ChannelSettings settings, Halt halt) throws IOException {
        channel.takeDemand();
        try (PeerLink link = dial(settings, halt);
                Halt.Hook stopWaiting = halt.whenAsked(Thread.currentThread()::interrupt);
                Halt.Hook hangUp = halt.whenForced(link::close)) {
            if (link.call(new ChannelCall.Hello(settings.type(), dialer.here())).callsBack()) {
                return;
            }
            try (SpaceSession server = dialer.admit(settings, link)) {
                Receiver receiver = channel.reception.admit(
                        settings,
                        new Receiver.Visitor(link.identity(), link.endpoint().toConnectionName(), server, link::close));
                meter.enter(State.RUNNING);
                try {
                    answerUntilGoodbye(link, receiver);
                } finally {
                    channel.reception.release(receiver);
                }
            }
        }
    }

    private void answerUntilGoodbye(PeerLink link, Receiver receiver) throws IOException {
        Request request = link.call(new ChannelCall.Pull(Optional.empty()));
        while (!(request instanceof Request.Goodbye)) {
            Answer answer = receiver.answer(request);
            if (request instanceof Request.Batch && answer instanceof Answer.Granted) {
                meter.works();
            }
            // The server settles its batch on a refusal too, and then gives the same cause back.
            request = pullAfter(answer, link);
        }
        receiver.answer(request);
    }

    /** A link that has stood idle for a while was working, however that wait ends. */
    private Request pullAfter(Answer answer, PeerLink link) throws IOException {
        long since = System.nanoTime();
        try {
            return link.call(new ChannelCall.Pull(Optional.of(answer)));
        } finally {
            if (answer instanceof Answer.Resumed && System.nanoTime() - since >= Sender.GLANCE.toNanos()) {
                meter.works();
            }
        }
    }

    private PeerLink dial(ChannelSettings settings, Halt halt) throws IOException {
        meter.enter(State.BINDING);
        PeerLink link;
        try (Halt.Hook giveUp = halt.whenAsked(Thread.currentThread()::interrupt)) {
            link = dialer.dial(settings);
        }
        String expected = channel.expectedPeer();
        if (!expected.isEmpty() && !expected.equals(link.identity().name())) {
            link.close();
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE,
                    "Channel %s is to reach space %s, and %s answers at %s; mend the CONNAME"
                            .formatted(
                                    settings.name(), expected, link.identity().name(), link.endpoint()));
        }
        meter.meet(link.identity().name(), link.endpoint().toConnectionName());
        return link;
    }

    private record Pushed(PeerLink link) implements Partner {
        @Override
        public SpaceIdentity identity() {
            return link.identity();
        }

        @Override
        public Answer ask(Request request) throws IOException {
            return link.call(new ChannelCall.Push(request));
        }

        @Override
        public boolean isOpen() {
            return link.isOpen();
        }

        @Override
        public void close() {
            link.close();
        }
    }
}
