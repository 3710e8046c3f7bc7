package io.qspace.testing;

import io.qspace.internal.net.Endpoint;
import io.qspace.internal.wire.Frame;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Stands between clients and a server on loopback, and breaks their links on request. A cut that is asked for happens
 * once, to the link that meets its condition. Heartbeats count as bytes and not as frames. Of TLS, only bytes are seen.
 */
public final class FaultyProxy implements AutoCloseable {
    public enum Direction {
        TO_SERVER,
        TO_CLIENT
    }

    /** The moments at which a call can lose its link. */
    public enum Moment {
        /** The server never gets it. */
        BEFORE_CALL,
        /** The server gets it, and the link goes while it is carried out. */
        AFTER_CALL,
        /** The server has carried it out, and the client never hears. */
        BEFORE_ANSWER,
        AFTER_ANSWER
    }

    record CallCut(Moment moment, Predicate<Frame> call) {}

    record FrameCut(Direction direction, AtomicLong framesLeft) {}

    private final ServerSocket entrance;
    private final Thread acceptor = new Thread(this::acceptAll, "proxy");
    private final Set<Relay> relays = ConcurrentHashMap.newKeySet();
    private final Set<Direction> stalled = ConcurrentHashMap.newKeySet();
    private final List<CallCut> callCuts = new CopyOnWriteArrayList<>();
    private final List<FrameCut> frameCuts = new CopyOnWriteArrayList<>();
    private final Map<Direction, Long> bytesLeft = new HashMap<>();
    private final AtomicInteger cuts = new AtomicInteger();
    private final AtomicInteger calls = new AtomicInteger();
    private volatile Consumer<Frame> watcher = call -> {};
    private volatile int serverPort;
    private volatile boolean refusing;

    private FaultyProxy(int serverPort) throws IOException {
        this.serverPort = serverPort;
        this.entrance = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
    }

    /** Starts a proxy for a port on loopback. */
    public static FaultyProxy to(int serverPort) {
        try {
            FaultyProxy proxy = new FaultyProxy(serverPort);
            proxy.acceptor.setDaemon(true);
            proxy.acceptor.start();
            return proxy;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return entrance.getLocalPort();
    }

    public Endpoint endpoint() {
        return new Endpoint(Endpoint.LOOPBACK, port());
    }

    /** Sends new links elsewhere, such as to a server that has restarted on another port. */
    public void redirect(int port) {
        serverPort = port;
    }

    /** Shows each call to a watcher before it passes. The watcher may hold it up, or ask for a cut that it then meets. */
    public void watch(Consumer<Frame> calls) {
        watcher = calls;
    }

    /** Cuts every link now. */
    public void cut() {
        relays.forEach(Relay::cut);
    }

    /** Ends every link for its client alone, as a firewall may. The server hears nothing of it until {@link #cut}. */
    public void cutOffClients() throws IOException {
        for (Relay relay : relays) {
            relay.cutOffClient();
        }
    }

    /** Cuts at a moment of the next call that has this record's name in it, such as {@code XaPrepare}. */
    public void cutAt(Moment moment, String callName) {
        String name = (char) callName.length() + callName;
        callCuts.add(
                new CallCut(moment, call -> new String(call.payload(), StandardCharsets.ISO_8859_1).contains(name)));
    }

    /** Passes so many more frames, and cuts in place of the next. */
    public void cutAfterFrames(Direction direction, long frames) {
        frameCuts.add(new FrameCut(direction, new AtomicLong(frames)));
    }

    /** Passes so many more bytes, and cuts in place of the next. */
    public synchronized void cutAfterBytes(Direction direction, long bytes) {
        bytesLeft.put(direction, bytes);
    }

    /** Passes nothing more, not even the end of a link, until {@link #heal}. */
    public void stall(Direction... directions) {
        stalled.addAll(List.of(directions));
    }

    /** Closes new links at once, until {@link #heal}. */
    public void refuse() {
        refusing = true;
    }

    /** Ends stalls and refusals, and forgets the cuts that have not happened. */
    public synchronized void heal() {
        refusing = false;
        stalled.clear();
        callCuts.clear();
        frameCuts.clear();
        bytesLeft.clear();
        notifyAll();
    }

    /** Returns how many links this proxy has cut. */
    public int cuts() {
        return cuts.get();
    }

    /** Returns how many calls clients have sent, each of which is a round trip. */
    public int calls() {
        return calls.get();
    }

    public int openLinks() {
        return relays.size();
    }

    @Override
    public void close() {
        try {
            entrance.close();
            acceptor.join();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        } finally {
            cut();
            heal();
        }
    }

    synchronized void awaitFlow(Direction direction) throws InterruptedException {
        while (stalled.contains(direction)) {
            wait();
        }
    }

    /** Returns when to cut the link of a call that is about to pass, or null. */
    Moment cutFor(Frame call) {
        calls.incrementAndGet();
        watcher.accept(call);
        for (CallCut cut : List.copyOf(callCuts)) {
            if (cut.call().test(call) && callCuts.remove(cut)) {
                return cut.moment();
            }
        }
        return null;
    }

    boolean cutsNextFrame(Direction direction) {
        return List.copyOf(frameCuts).stream()
                .anyMatch(cut -> cut.direction() == direction
                        && cut.framesLeft().getAndDecrement() <= 0
                        && frameCuts.remove(cut));
    }

    /** Returns how many of these bytes may pass. If not all, the link is to be cut. */
    synchronized int allowanceOf(Direction direction, int bytes) {
        long left = bytesLeft.getOrDefault(direction, Long.MAX_VALUE);
        bytesLeft.put(direction, left < bytes ? Long.MAX_VALUE : left - bytes);
        return (int) Math.min(left, bytes);
    }

    void ended(Relay relay, boolean wasCut) {
        if (relays.remove(relay) && wasCut) {
            cuts.incrementAndGet();
        }
    }

    private void acceptAll() {
        while (!entrance.isClosed()) {
            try {
                connect(entrance.accept());
            } catch (IOException e) {
                // The server is away, or this proxy has closed.
            }
        }
    }

    private void connect(Socket client) throws IOException {
        try {
            if (refusing) {
                throw new IOException("refusing");
            }
            Relay relay = new Relay(this, client, new Socket(InetAddress.getLoopbackAddress(), serverPort));
            relays.add(relay);
            relay.start();
        } catch (IOException e) {
            client.close();
            throw e;
        }
    }
}
