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
import java.util.function.BooleanSupplier;

/** Serves the connections that came to one socket, each on an event loop of its own. One thread serves and closes. */
final class Server implements AutoCloseable {
    private final Threads loopThreads;
    private final Threads workerThreads;
    private final ExecutorService workers;
    private final Premises premises;
    private final Set<ServerConnection> connections = ConcurrentHashMap.newKeySet();

    Server(String name, Door door, Sessions sessions, int maxSessions, BooleanSupplier listening) {
        this.loopThreads = new Threads("qspace-io-" + name);
        this.workerThreads = new Threads("qspace-call-" + name);
        this.workers = Executors.newCachedThreadPool(workerThreads);
        this.premises = new Premises(door, sessions, workers, maxSessions, listening);
    }

    void serve(SocketChannel accepted) throws IOException {
        Premises.Place place = premises.takePlace()
                .orElseThrow(() -> new IOException("there are " + premises.placesTaken() + " sessions already"));
        try {
            start(accepted, place);
        } catch (IOException | RuntimeException | Error e) {
            place.leave();
            throw e;
        }
    }

    int sessions() {
        return premises.placesTaken();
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

    private void start(SocketChannel accepted, Premises.Place place) throws IOException {
        Loop loop = Loop.start(loopThreads);
        try {
            Channel channel = premises.door.channelOf(accepted);
            ServerConnection connection = new ServerConnection(channel, premises, place);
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
}
