package io.qspace.internal.net;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.port.Sessions;
import io.qspace.internal.wire.Threads;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes the connections that come to one socket.
 *
 * <p>Most spaces never see one, so until then there is one idle thread and Netty is not even loaded. That thread also
 * starts and stops Netty, whose thread-locals would otherwise tie this class loader to a thread of the host's.
 */
final class Acceptor implements Closeable {
    private static final System.Logger LOG = System.getLogger(Acceptor.class.getName());
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final ServerSocketChannel channel;
    private final String name;
    private final Supplier<Server> servers;
    private final Threads thread;
    private final CompletableFuture<Boolean> portFreed = new CompletableFuture<>();
    private final CompletableFuture<Boolean> closing = new CompletableFuture<>();
    private volatile @Nullable Server server;
    private boolean failing;

    private Acceptor(ServerSocketChannel channel, String name, Supplier<Server> servers) {
        this.channel = channel;
        this.name = name;
        this.servers = servers;
        this.thread = new Threads("qspace-listen-" + name);
    }

    static Acceptor start(ServerSocketChannel bound, String name, Door door, Sessions sessions, int maxSessions) {
        Acceptor acceptor =
                new Acceptor(bound, name, () -> new Server(name, door, sessions, maxSessions, bound::isOpen));
        acceptor.thread.newThread(acceptor::run).start();
        return acceptor;
    }

    /** Returns once the sessions of the present connections are closed. */
    void dropConnections() {
        Server serving = server;
        if (serving != null) {
            serving.dropConnections();
        }
    }

    int sessions() {
        Server serving = server;
        return serving == null ? 0 : serving.sessions();
    }

    /** Returns once the clients have left, or the time is up. */
    void drain(Duration limit) {
        Server serving = server;
        if (serving != null) {
            serving.drain(limit);
        }
    }

    /** Returns once the address is free. The connections go on. */
    void stopAccepting() throws IOException {
        channel.close();
        portFreed.join();
    }

    /** Stops listening, drops the connections, and returns once their sessions are closed. */
    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            closing.complete(true);
            thread.join();
        }
    }

    private void run() {
        try {
            while (channel.isOpen()) {
                acceptOne();
            }
        } finally {
            portFreed.complete(true);
            closing.join();
            if (server != null) {
                server.close();
            }
        }
    }

    /** A failure, such as having no file descriptor to spare, may pass. */
    private void acceptOne() {
        try {
            serve(channel.accept());
            failing = false;
        } catch (IOException | RuntimeException | LinkageError e) {
            if (channel.isOpen()) {
                if (!failing) {
                    LOG.log(WARNING, "The listener of " + name + " could not take a connection", e);
                }
                failing = true;
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    private void serve(SocketChannel accepted) throws IOException {
        try {
            if (server == null) {
                server = servers.get();
            }
            server.serve(accepted);
        } catch (IOException | RuntimeException | LinkageError e) {
            accepted.close();
            throw e;
        }
    }
}
