package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.tls.SpaceTls;
import io.qspace.internal.wire.Footprints;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.internal.wire.Loop;
import io.qspace.internal.wire.Threads;
import io.qspace.internal.wire.Wire;
import java.io.IOException;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The client's end of a connection, which has a {@link ClientLane} for each session and lasts while it has any. Its
 * monitor guards its state. Thread-safe.
 */
final class ClientConnection implements Wire.Peer {
    private final Threads thread = new Threads("qspace-client");
    private final Loop loop;
    private final Channel channel;
    private final Wire wire;
    private final CountDownLatch greetedOrLost = new CountDownLatch(1);
    private final CompletableFuture<Boolean> end = new CompletableFuture<>();

    private final Map<Integer, ClientLane> lanes = new HashMap<>();
    private int lastLane;

    private ClientConnection(Supplier<Channel> channels) throws IOException {
        loop = Loop.start(thread);
        try {
            channel = channels.get();
        } catch (ChannelException e) {
            loop.stop();
            throw new IOException(Objects.requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
        wire = new Wire(channel, Frame.MAX_PAYLOAD, this);
    }

    /**
     * Connects, exchanges greetings and returns the first lane. A server of another version is a {@link QSpaceException}.
     *
     * @param heartbeat if not zero, a server that does not greet is given no longer than a silent one would be
     */
    static ClientLane to(
            Supplier<Channel> channels, Consumer<Channel> preparation, SocketAddress address, Duration heartbeat)
            throws IOException {
        Footprints footprints = Footprints.fromHere();
        try {
            return new ClientConnection(channels)
                    .connectOrClose(preparation, address, Greeting.patienceWith(heartbeat));
        } finally {
            footprints.erase();
        }
    }

    static ClientLane toOwner(SocketAddress socket) throws IOException {
        return to(NioDomainSocketChannel::new, channel -> {}, socket, Duration.ZERO);
    }

    void beatEvery(Duration interval) {
        wire.beatEvery(interval);
    }

    Optional<Arrival.Tls> tls() {
        return SpaceTls.factsOf(channel);
    }

    boolean isHeldBy(Shield shield) {
        return shield.stillHolds(channel);
    }

    /** Asks the server for one more lane, unless the connection is full or has ended. */
    synchronized Optional<ClientLane> addLane(int mostLanes) {
        if (lanes.isEmpty() || lanes.size() >= mostLanes || lastLane == Integer.MAX_VALUE) {
            return Optional.empty();
        }
        int number = ++lastLane;
        ClientLane lane = newLane(number);
        // Under the monitor, so that the server hears of lanes in the order of their numbers.
        loop.entrust(() -> wire.send(Frame.signal(Frame.BEGIN, number)), lane.admission());
        return Optional.of(lane);
    }

    /** Gives a lane up, and disconnects if it was the last. */
    void remove(int number) {
        boolean last;
        synchronized (this) {
            if (lanes.remove(number) == null) {
                return;
            }
            last = lanes.isEmpty();
        }
        if (last) {
            closed(null);
        } else {
            wire.later(() -> wire.send(Frame.signal(Frame.END, number)));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void whenEnded(Runnable action) {
        end.thenRun(action);
    }

    /** Waits for the connection's thread to end, if no lane is left to use it. */
    void joinIfDeserted() {
        synchronized (this) {
            if (!lanes.isEmpty()) {
                return;
            }
        }
        thread.join();
    }

    @Override
    public void connected() {
        wire.greet();
    }

    @Override
    public void greeted(Greeting greeting) {
        greeting.requireSharedVersion();
        greetedOrLost.countDown();
    }

    /** The server may not have heard yet that a lane has been given up. */
    @Override
    public void received(Frame frame) {
        ClientLane lane;
        synchronized (this) {
            if (frame.session() < 0 || frame.session() > lastLane) {
                throw new IllegalArgumentException("the server spoke of session " + frame.session() + ", never begun");
            }
            lane = lanes.get(frame.session());
        }
        if (lane != null) {
            lane.received(frame);
        }
    }

    @Override
    public void closed(@Nullable Throwable failure) {
        List<ClientLane> stranded;
        synchronized (this) {
            stranded = List.copyOf(lanes.values());
            lanes.clear();
        }
        end.complete(true);
        stranded.forEach(lane -> lane.ended(failure));
        greetedOrLost.countDown();
        loop.stop();
    }

    private synchronized ClientLane newLane(int number) {
        ClientLane lane = new ClientLane(this, number, loop, wire);
        lanes.put(number, lane);
        return lane;
    }

    private ClientLane connectOrClose(Consumer<Channel> preparation, SocketAddress address, Duration patience)
            throws IOException {
        ClientLane first = newLane(0);
        try {
            connect(preparation, address, patience);
            first.requireLink();
            return first;
        } catch (InterruptedException e) {
            first.close();
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while connecting to " + address, e);
        } catch (IOException | RuntimeException e) {
            first.close();
            throw e;
        }
    }

    private void connect(Consumer<Channel> preparation, SocketAddress address, Duration patience)
            throws IOException, InterruptedException {
        try {
            preparation.accept(channel);
        } finally {
            loop.register(channel);
        }
        ChannelFuture connected = channel.connect(address).await();
        if (!connected.isSuccess()) {
            // Netty's own exception only adds the address, which the caller knows.
            Throwable refusal = Objects.requireNonNullElse(connected.cause().getCause(), connected.cause());
            throw new IOException(refusal.getMessage(), refusal);
        }
        if (!greetedOrLost.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
            throw new IOException("no greeting came in " + patience.toMillis() + " ms");
        }
    }
}
