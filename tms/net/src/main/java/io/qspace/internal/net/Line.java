package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Instance;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.tls.TlsException;
import io.qspace.internal.wire.Greeting;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A connection whose session is open, and the address that answered. */
record Line(ClientConnection connection, SpaceIdentity identity, String address) {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(5);

    /** Bounds the chase when replicas name one leader after another. */
    private static final int MAX_REDIRECTIONS = 8;

    /**
     * Tries each address once, and a leader that one of them names next. A refusal that another address would repeat,
     * such as of a password, ends the search. A refused certificate may be one server's fault, and does not.
     *
     * @throws IOException with what each address did
     */
    static Line toAny(List<Dial> dials, boolean autoCreate) throws IOException {
        Deque<Dial> untried = new ArrayDeque<>(dials);
        Set<Endpoint> tried = new HashSet<>();
        List<String> problems = new ArrayList<>();
        Exception last = null;
        boolean allRefusedTls = true;
        while (!untried.isEmpty() && tried.size() < dials.size() + MAX_REDIRECTIONS) {
            Dial dial = untried.removeFirst();
            if (!tried.add(dial.endpoint())) {
                continue;
            }
            try {
                return to(dial, autoCreate);
            } catch (IOException e) {
                last = e;
            } catch (QSpaceException e) {
                if (e.reason() != Reason.UNAVAILABLE) {
                    throw e;
                }
                last = e;
                NotLeader.behind(e)
                        .filter(hint -> !hint.leader.isEmpty())
                        .ifPresent(hint -> untried.addFirst(dial.at(Endpoint.parse(hint.leader))));
            }
            problems.add(dial.endpoint() + ": " + last.getMessage());
            allRefusedTls &= last.getCause() instanceof TlsException failure && failure.isRefusal();
        }
        if (last != null && allRefusedTls) {
            throw new QSpaceException(Reason.NOT_AUTHORIZED, "No TLS with " + String.join("; ", problems), last);
        }
        throw new IOException(String.join("; ", problems), last);
    }

    /** Closes the connection unless the session opens. */
    static Line open(ClientConnection connection, Call.Open open, String address) throws IOException {
        try {
            connection.beatEvery(open.heartbeat());
            return new Line(connection, connection.callOutsideXa(open), address);
        } catch (IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private static Line to(Dial dial, boolean autoCreate) throws IOException {
        InetSocketAddress address = dial.endpoint().resolve();
        if (address.isUnresolved()) {
            throw new UnknownHostException("the host's name is unknown");
        }
        Call.Open open = new Call.Open(
                "",
                dial.user(),
                dial.password(),
                dial.channel(),
                dial.peerSpace(),
                autoCreate,
                dial.heartbeat(),
                Instance.current(),
                false);
        ClientConnection connection = ClientConnection.to(
                NioSocketChannel::new, channel -> prepare(channel, dial), address, dial.heartbeat());
        return open(connection, open, dial.endpoint().toString());
    }

    private static void prepare(Channel channel, Dial dial) {
        channel.config().setOption(ChannelOption.TCP_NODELAY, true);
        channel.config().setConnectTimeoutMillis((int) Math.min(
                CONNECT_LIMIT.toMillis(),
                Greeting.patienceWith(dial.heartbeat()).toMillis()));
        dial.shield().secure(channel, dial.endpoint());
    }
}
