package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.wire.Greeting;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Finds a new session its lane: on the newest connection that this process dialled in the same way, or else on a new one.
 * Sessions that share a connection share its system calls and thread switches. Thread-safe.
 */
final class ConnectionPool {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

    /** Sessions often open in a burst. They wait for the first one's connection, but not for an address that is dead. */
    private static final Duration DIAL_WAIT = Duration.ofMillis(250);

    private static final Map<Key, CompletableFuture<ClientConnection>> NEWEST = new ConcurrentHashMap<>();

    /** The address tells a host's name that has moved. */
    private record Key(Dial dial, InetSocketAddress address, int mostSessions) {}

    private ConnectionPool() {}

    static ClientLane laneTo(Dial dial, int mostSessions) throws IOException {
        InetSocketAddress address = dial.endpoint().resolve();
        if (address.isUnresolved()) {
            throw new UnknownHostException("the host's name is unknown");
        }
        Key key = new Key(dial, address, mostSessions);
        try {
            return mostSessions > 1 ? share(key) : connect(key);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while connecting to " + address, e);
        }
    }

    private static ClientLane share(Key key) throws IOException, InterruptedException {
        CompletableFuture<ClientConnection> own = new CompletableFuture<>();
        for (var newest = NEWEST.putIfAbsent(key, own); newest != null; newest = NEWEST.putIfAbsent(key, own)) {
            Optional<ClientConnection> connection = await(newest);
            Optional<ClientLane> lane = connection
                    .filter(made -> made.isHeldBy(key.dial.shield()))
                    .flatMap(made -> made.addLane(key.mostSessions));
            if (lane.isPresent() && lane.get().awaitAdmission(patienceOf(key.dial))) {
                return lane.get();
            }
            if (connection.isEmpty() || lane.isPresent()) {
                // A server that was slow or unwilling is not asked through one connection after another.
                NEWEST.put(key, own);
                break;
            }
            NEWEST.remove(key, newest);
        }
        return connectAs(own, key);
    }

    private static Optional<ClientConnection> await(CompletableFuture<ClientConnection> connection)
            throws InterruptedException {
        try {
            return Optional.of(connection.get(DIAL_WAIT.toNanos(), TimeUnit.NANOSECONDS));
        } catch (CancellationException | ExecutionException | TimeoutException e) {
            return Optional.empty();
        }
    }

    private static ClientLane connectAs(CompletableFuture<ClientConnection> entry, Key key) throws IOException {
        try {
            ClientLane first = connect(key);
            entry.complete(first.connection());
            first.connection().whenEnded(() -> NEWEST.remove(key, entry));
            return first;
        } catch (IOException | RuntimeException | Error e) {
            NEWEST.remove(key, entry);
            entry.cancel(false);
            throw e;
        }
    }

    private static ClientLane connect(Key key) throws IOException {
        return ClientConnection.to(
                NioSocketChannel::new, channel -> prepare(channel, key.dial), key.address, key.dial.heartbeat());
    }

    private static void prepare(Channel channel, Dial dial) {
        channel.config().setOption(ChannelOption.TCP_NODELAY, true);
        channel.config().setConnectTimeoutMillis((int) patienceOf(dial).toMillis());
        dial.shield().secure(channel, dial.endpoint());
    }

    private static Duration patienceOf(Dial dial) {
        Duration silence = Greeting.patienceWith(dial.heartbeat());
        return silence.compareTo(CONNECT_LIMIT) < 0 ? silence : CONNECT_LIMIT;
    }
}
