package io.qspace.internal.net;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.netty.channel.Channel;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.internal.wire.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of a connection, which has a {@link ServerLane} for each session and lasts while it has any. The event
 * loop is this connection's alone and owns its state.
 */
final class ServerConnection implements Wire.Peer {
    static final int MAX_UNOPENED = 32;
    private static final int MAX_BEGINS_WHILE_CLOGGED = 1024;

    /** Calls are read up to this much while they are held back, since the client's heartbeats come among them. */
    private static final int MAX_HELD_BYTES = 1 << 20;

    private static final System.Logger LOG = System.getLogger(ServerConnection.class.getName());

    private final Channel channel;
    private final Premises premises;
    private final Wire wire;
    private final Map<Integer, ServerLane> lanes = new HashMap<>();
    private final Set<ServerLane> clogged = new LinkedHashSet<>();
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();

    /** One for the link and one for each session that is not yet closed. */
    private final AtomicInteger users = new AtomicInteger(1);

    private int lastLane;
    private long heldBytes;
    private int beginsWhileClogged;

    /** It takes no more sessions. */
    private boolean leaving;

    ServerConnection(Channel channel, Premises premises, Premises.Place first) {
        this.channel = channel;
        this.premises = premises;
        this.wire = new Wire(channel, Frame.MAX_PAYLOAD_BEFORE_OPEN, this);
        addLane(0, first);
        // Not channelInactive, which a channel that never finished its TLS handshake may not get.
        channel.closeFuture().addListener(closed -> wire.later(this::abandon));
    }

    void drop() {
        wire.onLoop(() -> {
            present().forEach(ServerLane::dismiss);
            wire.close();
        });
    }

    /** Has each client leave once it is outside a transaction, knowing what became of each call. Drops anyone else. */
    void takeLeave() {
        wire.onLoop(() -> {
            leaving = true;
            present().forEach(ServerLane::takeLeave);
        });
    }

    /** Runs an action once the link is down and the sessions closed. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void whenGone(Runnable action) {
        gone.thenRun(action);
    }

    void awaitGone() {
        gone.join();
    }

    void awaitGone(Duration limit) {
        try {
            gone.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            LOG.log(DEBUG, "The client at {0} did not leave in time", channel.remoteAddress());
        }
    }

    boolean isShared() {
        return lanes.size() > 1;
    }

    /** Tells whether the client is taking its answers. If not, the lane waits its turn to go on. */
    boolean takesAnswersOf(ServerLane lane) {
        if (!channel.isWritable()) {
            clogged.add(lane);
            return false;
        }
        return channel.isActive();
    }

    /** Notes that more bytes of calls, or fewer, are waiting to start. */
    void countHeld(long change) {
        heldBytes += change;
        channel.config().setAutoRead(heldBytes < MAX_HELD_BYTES);
    }

    /** Ends a session from this side. The cause is null unless something has gone wrong. */
    void end(int number, @Nullable Throwable cause) {
        if (isShared() && lanes.containsKey(number)) {
            wire.send(Frame.signal(Frame.END, number));
        }
        if (remove(number) && cause != null) {
            log("Ended a session from ", cause);
        }
    }

    @Override
    public void connected() {
        present().forEach(ServerLane::awaitOpen);
    }

    @Override
    public void greeted(Greeting greeting) {
        wire.greet();
        greeting.requireSharedVersion();
    }

    @Override
    public void received(Frame frame) {
        switch (frame.type()) {
            case Frame.BEGIN -> begin(frame.session());
            case Frame.END -> remove(begun(frame.session()));
            case Frame.CALL, Frame.INTERRUPT -> {
                // The client may not have heard yet that the session has ended.
                ServerLane lane = lanes.get(begun(frame.session()));
                if (lane != null) {
                    lane.received(frame);
                }
            }
            default -> throw new IllegalArgumentException("a client sent a frame of type " + frame.type());
        }
    }

    /** The answers to calls that came together leave together. */
    @Override
    public void caughtUp() {
        boolean due = false;
        for (ServerLane lane : lanes.values()) {
            due |= lane.takeFlushDue();
        }
        if (due) {
            wire.flush();
        }
    }

    @Override
    public void beating() {
        present().forEach(ServerLane::noteBeat);
    }

    @Override
    public void unclogged() {
        beginsWhileClogged = 0;
        while (!clogged.isEmpty() && channel.isWritable()) {
            ServerLane next = clogged.iterator().next();
            clogged.remove(next);
            next.startHeld();
        }
        caughtUp();
    }

    @Override
    public void closed(@Nullable Throwable cause) {
        if (cause != null) {
            log("Dropped the connection from ", cause);
        }
    }

    private void begin(int number) {
        if (number <= lastLane) {
            throw new IllegalArgumentException("session " + number + " does not follow session " + lastLane);
        }
        if (!channel.isWritable() && ++beginsWhileClogged > MAX_BEGINS_WHILE_CLOGGED) {
            throw new IllegalArgumentException("a client asks for sessions and does not take the answers");
        }
        lastLane = number;
        Optional<Premises.Place> place = takesAnotherLane() ? premises.takePlaceThrough(channel) : Optional.empty();
        place.ifPresent(taken -> addLane(number, taken).awaitOpen());
        wire.send(Frame.signal(place.isPresent() ? Frame.BEGIN : Frame.END, number));
    }

    private boolean takesAnotherLane() {
        return !leaving
                && channel.isOpen()
                && lanes.values().stream().filter(lane -> !lane.isOpened()).count() < MAX_UNOPENED;
    }

    private int begun(int number) {
        if (number < 0 || number > lastLane) {
            throw new IllegalArgumentException("session " + number + " has not begun");
        }
        return number;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private ServerLane addLane(int number, Premises.Place place) {
        ServedSession served = new ServedSession(open -> premises.door.admit(open, channel), premises.sessions, wire);
        ServerLane lane = new ServerLane(this, number, served, wire, premises);
        users.incrementAndGet();
        lane.closed.thenRun(() -> {
            place.leave();
            release();
        });
        lanes.put(number, lane);
        return lane;
    }

    private boolean remove(int number) {
        ServerLane lane = lanes.remove(number);
        if (lane == null) {
            return false;
        }
        clogged.remove(lane);
        // Or a stranger could keep a connection for ever, and try one password after another on it.
        leaving |= lanes.isEmpty() || !lane.isOpened();
        try {
            if (lanes.isEmpty()) {
                wire.flush();
                wire.close();
            }
        } finally {
            lane.abandon();
        }
        return true;
    }

    private List<ServerLane> present() {
        return List.copyOf(lanes.values());
    }

    private void abandon() {
        List<ServerLane> stranded = present();
        lanes.clear();
        clogged.clear();
        stranded.forEach(ServerLane::abandon);
        release();
    }

    private void release() {
        if (users.decrementAndGet() == 0) {
            gone.complete(true);
        }
    }

    private void log(String event, Throwable cause) {
        LOG.log(cause instanceof IOException ? DEBUG : WARNING, event + channel.remoteAddress(), cause);
    }
}
