package io.qspace.testing;

import io.qspace.internal.wire.Deframer;
import io.qspace.internal.wire.Frame;
import io.qspace.testing.FaultyProxy.Direction;
import io.qspace.testing.FaultyProxy.Moment;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One link through a {@link FaultyProxy}, with a thread for each direction. */
final class Relay {
    private final FaultyProxy proxy;
    private final Socket client;
    private final Socket server;
    private final Map<List<Number>, Moment> doomedAnswers = new ConcurrentHashMap<>();
    private volatile boolean halfOpen;

    Relay(FaultyProxy proxy, Socket client, Socket server) {
        this.proxy = proxy;
        this.client = client;
        this.server = server;
    }

    void start() throws IOException {
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        for (Direction direction : Direction.values()) {
            Thread thread = new Thread(() -> relay(direction), "proxy-" + direction);
            thread.setDaemon(true);
            thread.start();
        }
    }

    void cut() {
        end(true);
    }

    void cutOffClient() throws IOException {
        halfOpen = true;
        client.close();
    }

    private void relay(Direction direction) {
        List<Object> parts = new ArrayList<>();
        Deframer deframer = new Deframer(Frame.MAX_PAYLOAD, greeting -> parts.add(greeting.toBytes()), parts::add);
        Socket from = direction == Direction.TO_SERVER ? client : server;
        byte[] chunk = new byte[64 << 10];
        Boolean plain = null;
        try {
            for (int count = read(from, chunk); count > 0; count = read(from, chunk)) {
                plain = plain == null ? Boolean.valueOf(chunk[0] == 'Q') : plain;
                if (plain) {
                    deframer.feed(ByteBuffer.wrap(chunk, 0, count));
                } else {
                    parts.add(Arrays.copyOf(chunk, count));
                }
                for (Object part : parts) {
                    proxy.awaitFlow(direction);
                    if (!(part instanceof Frame frame ? pass(direction, frame) : pass(direction, (byte[]) part))) {
                        cut();
                        return;
                    }
                }
                parts.clear();
            }
            proxy.awaitFlow(direction);
        } catch (IOException | InterruptedException e) {
            // The other direction has ended the link.
        } finally {
            if (!halfOpen) {
                end(false);
            }
        }
    }

    private static int read(Socket from, byte[] chunk) {
        try {
            return from.getInputStream().read(chunk);
        } catch (IOException e) {
            return -1;
        }
    }

    /** Tells whether the link goes on. */
    private boolean pass(Direction direction, Frame frame) throws IOException {
        if (frame.type() == Frame.HEARTBEAT) {
            return pass(direction, frame.header());
        }
        Moment moment = null;
        if (frame.type() == Frame.CALL) {
            moment = proxy.cutFor(frame);
            if (moment == Moment.BEFORE_ANSWER || moment == Moment.AFTER_ANSWER) {
                doomedAnswers.put(callOf(frame), moment);
                moment = null;
            }
        } else if (direction == Direction.TO_CLIENT) {
            moment = doomedAnswers.remove(callOf(frame));
        }
        if (moment == Moment.BEFORE_CALL || moment == Moment.BEFORE_ANSWER || proxy.cutsNextFrame(direction)) {
            return false;
        }
        return pass(direction, frame.header()) && pass(direction, frame.payload()) && moment == null;
    }

    private static List<Number> callOf(Frame frame) {
        return List.of(frame.session(), frame.call());
    }

    private boolean pass(Direction direction, byte[] bytes) throws IOException {
        int allowed = proxy.allowanceOf(direction, bytes.length);
        (direction == Direction.TO_SERVER ? server : client).getOutputStream().write(bytes, 0, allowed);
        return allowed == bytes.length;
    }

    private void end(boolean wasCut) {
        proxy.ended(this, wasCut);
        try (client) {
            server.close();
        } catch (IOException e) {
            // It was broken already.
        }
    }
}
