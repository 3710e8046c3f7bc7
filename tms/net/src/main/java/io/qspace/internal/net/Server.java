package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.wire.Loop;
import io.qspace.internal.wire.Threads;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves the connections that came to one socket, each on an event loop of its own. One thread serves and closes. */
final class Server implements AutoCloseable {
    private final Door door;
    private final Sessions sessions;
    private final int maxConnections;
    private final Threads loopThreads;
    private final Threads workerThreads;
    private final ExecutorService workers;
    private final Finisher finisher;
    private final Set<ServerConnection> connections = ConcurrentHashMap.newKeySet();

    Server(String name, Door door, Sessions sessions, int maxConnections) {
        this.door = door;
        this.sessions = sessions;
        this.maxConnections = maxConnections;
        this.loopThreads = new Threads("qspace-io-" + name);
        this.workerThreads = new Threads("qspace-call-" + name);
        this.workers = Executors.newCachedThreadPool(workerThreads);
        this.finisher = new Finisher(workers);
    }

    void serve(SocketChannel accepted) throws IOException {
        if (connections.size() >= maxConnections) {
            throw new IOException("there are " + maxConnections + " connections already");
        }
        Loop loop = Loop.start(loopThreads);
        try {
            Channel channel = door.channelOf(accepted);
            ServerConnection connection = new ServerConnection(channel, door, sessions, workers, finisher);
            connections.add(connection);
            connection.whenGone(() -> {
                connections.remove(connection);
                loop.stop();
            });
            loop.register(channel);
        } catch (RuntimeException | Error e) {
            loop.stop();
            throw e;
        }
    }

    int connections() {
        return connections.size();
    }

    /** Returns once the clients have left, or the time is up. */
    void drain(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        List<ServerConnection> present = List.copyOf(connections);
        present.forEach(ServerConnection::takeLeave);
        present.forEach(connection -> connection.awaitGone(Duration.ofNanos(deadline - System.nanoTime())));
    }

    /** Returns once the sessions of the present connections are closed. */
    void dropConnections() {
        List<ServerConnection> present = List.copyOf(connections);
        present.forEach(ServerConnection::drop);
        present.forEach(ServerConnection::awaitGone);
    }

    @Override
    public void close() {
        dropConnections();
        workers.shutdown();
        loopThreads.join();
        workerThreads.join();
    }
}
