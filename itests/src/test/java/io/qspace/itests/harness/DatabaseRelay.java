package io.qspace.itests.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stands between a server and PostgreSQL and passes every byte on unchanged, until a {@link Tripwire} says to stop. So
 * a crash can be placed exactly with no test code in the server, whatever its make.
 */
public final class DatabaseRelay implements AutoCloseable {
    private static final int SYNC = 'S';
    private static final int SIMPLE_QUERY = 'Q';
    private static final int PASSWORD = 'p';

    private final ServerSocket listener = Loopback.listen();
    private final Queue<Tripwire> armed = new ConcurrentLinkedQueue<>();
    private final AtomicInteger recoveryScans = new AtomicInteger();
    private final Queue<Socket> clients = new ConcurrentLinkedQueue<>();
    private volatile boolean down;

    public DatabaseRelay(Postgres database) throws IOException {
        inBackground(listener, () -> {
            while (true) {
                Socket client = listener.accept();
                clients.add(client);
                if (down) {
                    client.close();
                } else {
                    new Conversation(client, new Socket(listener.getInetAddress(), database.port())).start();
                }
            }
        });
    }

    /** The options keep each statement readable: no encryption, and its text sent every time. */
    public String url() {
        return Postgres.url(listener.getLocalPort()) + "?sslmode=disable&prepareThreshold=0";
    }

    /** Lays a tripwire for the first transaction that it picks. */
    public Tripwire arm(Tripwire tripwire) {
        armed.add(tripwire);
        return tripwire;
    }

    /** Hangs up on every client, now and until {@link #comeBack}. */
    public void goDown() throws IOException {
        down = true;
        for (Socket client : clients) {
            client.close();
        }
    }

    public void comeBack() {
        down = false;
    }

    /** Counts the times that the server has asked for the branches in doubt. */
    public int recoveryScans() {
        return recoveryScans.get();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private interface Pump {
        void run() throws IOException;
    }

    private static void inBackground(Closeable closedAtEnd, Pump pump) {
        Thread thread = new Thread(
                () -> {
                    try (closedAtEnd) {
                        pump.run();
                    } catch (IOException hungUp) {
                        // The usual end. Closing tells the other side.
                    }
                },
                "database-relay");
        thread.setDaemon(true);
        thread.start();
    }

    /** One connection, with a thread for each direction. */
    private final class Conversation {
        private final Socket client;
        private final Socket database;

        /** Set by the thread of requests before it sends the last one, and tripped by the thread of responses. */
        private volatile Tripwire awaitingResponse;

        Conversation(Socket client, Socket database) throws IOException {
            this.client = client;
            this.database = database;
            client.setTcpNoDelay(true);
            database.setTcpNoDelay(true);
        }

        void start() {
            inBackground(database, this::relayRequests);
            inBackground(client, this::relayResponses);
        }

        private void relayRequests() throws IOException {
            var in = new DataInputStream(new BufferedInputStream(client.getInputStream()));
            database.getOutputStream().write(readFrame(in));
            Tripwire claimed = null;
            while (true) {
                byte[] request = readRequest(in);
                String text = new String(request, ISO_8859_1);
                if (text.contains("pg_prepared_xacts")) {
                    recoveryScans.incrementAndGet();
                }
                if (claimed == null) {
                    claimed = claim(text);
                } else if (claimed.stopsAt(text)) {
                    if (!claimed.executes()) {
                        claimed.trip();
                        continue;
                    }
                    awaitingResponse = claimed;
                    claimed = null;
                }
                database.getOutputStream().write(request);
            }
        }

        private void relayResponses() throws IOException {
            byte[] buffer = new byte[8192];
            for (int count; (count = database.getInputStream().read(buffer)) >= 0; ) {
                Tripwire tripwire = awaitingResponse;
                if (tripwire != null) {
                    tripwire.trip();
                    tripwire.awaitResumed();
                }
                client.getOutputStream().write(buffer, 0, count);
            }
        }

        private Tripwire claim(String request) {
            return armed.stream()
                    .filter(tripwire -> tripwire.picks(request))
                    .findFirst()
                    .filter(armed::remove)
                    .orElse(null);
        }
    }

    /** Reads messages, each a type byte and a frame, up to one after which the driver waits for a response. */
    private static byte[] readRequest(DataInputStream in) throws IOException {
        var request = new ByteArrayOutputStream();
        int type;
        do {
            type = in.readUnsignedByte();
            request.write(type);
            request.write(readFrame(in));
        } while (type != SYNC && type != SIMPLE_QUERY && type != PASSWORD);
        return request.toByteArray();
    }

    /** Reads a length that counts itself, and the bytes that follow. A connection opens with a bare frame. */
    private static byte[] readFrame(DataInputStream in) throws IOException {
        int length = in.readInt();
        byte[] frame = ByteBuffer.allocate(length).putInt(length).array();
        in.readFully(frame, Integer.BYTES, length - Integer.BYTES);
        return frame;
    }
}
