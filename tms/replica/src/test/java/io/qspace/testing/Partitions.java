package io.qspace.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.qspace.internal.net.Endpoint;
import io.qspace.internal.thread.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A network between the members of a replicated space that can be cut. Each member is reached through a relay, which
 * holds back what may not pass, as a dead switch would. Members must be named {@code member-X}: a relay learns who is
 * calling from the first request of Ratis's that it carries.
 */
public final class Partitions implements AutoCloseable {
    private static final Pattern CALLER = Pattern.compile("\n\\x08(member-.)\\x12\\x08member-.");
    private static final Set<Integer> GIVEN_PORTS = ConcurrentHashMap.newKeySet();
    private static final int PORTS_PER_JVM = 1000;
    private static final int PORT_RANGES = 12;

    /** A member that is restarted needs its port again, so JVMs that test side by side draw from different ranges. */
    private static final int FIRST_PORT = 20_000 + Integer.getInteger("test.fork", 0) % PORT_RANGES * PORTS_PER_JVM;

    private final List<Closeable> sockets = new CopyOnWriteArrayList<>();
    private final Set<String> isolated = new HashSet<>();
    private final AtomicReference<String> doomed = new AtomicReference<>();
    private boolean closed;

    /** Returns a free port below those that the system gives to outgoing connections, so that it stays free. */
    public static Endpoint freeAddress() {
        for (int attempt = 0; attempt < 10 * PORTS_PER_JVM; attempt++) {
            int port = FIRST_PORT + new Random().nextInt(PORTS_PER_JVM);
            try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                if (GIVEN_PORTS.add(probe.getLocalPort())) {
                    return new Endpoint(Endpoint.LOOPBACK, port);
                }
            } catch (IOException taken) {
                // Another will do.
            }
        }
        throw new IllegalStateException("This JVM has used up its ports, which begin at " + FIRST_PORT);
    }

    /** Returns the address at which the others are to reach a member. */
    public Endpoint relayTo(String member, Endpoint behind) {
        try {
            ServerSocket front = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
            sockets.add(front);
            inBackground(() -> {
                while (true) {
                    Socket caller = front.accept();
                    inBackground(() -> relay(caller, member, behind));
                }
            });
            return new Endpoint(Endpoint.LOOPBACK, front.getLocalPort());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Cuts a member off from the others. Its clients still reach it. */
    public synchronized void isolate(String member) {
        isolated.add(member);
    }

    /** Once a call with this text in it has been delivered, breaks its connection before any answer gets back. */
    public void loseAnswerTo(String text) {
        doomed.set(text);
    }

    public boolean hasLostThatAnswer() {
        return doomed.get() == null;
    }

    public synchronized void heal() {
        isolated.clear();
        notifyAll();
    }

    @Override
    public synchronized void close() throws IOException {
        closed = true;
        notifyAll();
        for (Closeable socket : sockets) {
            socket.close();
        }
    }

    private interface Work {
        void perform() throws IOException, InterruptedException;
    }

    private void relay(Socket caller, String member, Endpoint behind) throws IOException, InterruptedException {
        try (caller;
                Socket called = new Socket(behind.host(), behind.port())) {
            sockets.add(caller);
            Set<String> ends = ConcurrentHashMap.newKeySet();
            ends.add(member);
            inBackground(() -> pump(called, caller, ends));
            pump(caller, called, ends);
        } finally {
            sockets.remove(caller);
        }
    }

    private void pump(Socket from, Socket to, Set<String> ends) throws IOException, InterruptedException {
        try (to) {
            to.setTcpNoDelay(true);
            byte[] bytes = new byte[64 * 1024];
            for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
                if (ends.size() == 1) {
                    Matcher request = CALLER.matcher(new String(bytes, 0, Math.min(count, 1024), ISO_8859_1));
                    if (request.find()) {
                        ends.add(request.group(1));
                    }
                }
                awaitPassage(ends);
                String text = doomed.get();
                if (text != null
                        && new String(bytes, 0, count, ISO_8859_1).contains(text)
                        && doomed.compareAndSet(text, null)) {
                    deliverUnanswered(from, to, bytes, count);
                    return;
                }
                to.getOutputStream().write(bytes, 0, count);
            }
        }
    }

    /** Every pump waits for this monitor, so nothing passes while the member stores what it was sent. */
    private synchronized void deliverUnanswered(Socket from, Socket to, byte[] bytes, int count)
            throws IOException, InterruptedException {
        to.getOutputStream().write(bytes, 0, count);
        Thread.sleep(200);
        from.close();
    }

    private synchronized void awaitPassage(Set<String> ends) throws InterruptedException {
        while (!closed && !Collections.disjoint(ends, isolated)) {
            wait();
        }
    }

    private static void inBackground(Work work) {
        Daemons.create("relay", () -> {
                    try {
                        work.perform();
                    } catch (IOException | InterruptedException ended) {
                        // One side has hung up.
                    }
                })
                .start();
    }
}
