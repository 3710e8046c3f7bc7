package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.qspace.internal.port.Sessions;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves the connections to one space. For one thread. */
final class Server implements AutoCloseable {
    static final int MAX_CONNECTIONS = 256;

    private final Path directory;
    private final Sessions sessions;
    private final Loop loop;
    private final Threads workerThreads;
    private final ExecutorService workers;

    Server(Path directory, Sessions sessions) {
        this.directory = directory;
        this.sessions = sessions;
        this.loop = new Loop("qspace-io-" + directory.getFileName());
        this.workerThreads = new Threads("qspace-call-" + directory.getFileName());
        this.workers = Executors.newCachedThreadPool(workerThreads);
    }

    void serve(SocketChannel accepted) throws IOException {
        if (loop.openChannels() >= MAX_CONNECTIONS) {
            throw new IOException("there are " + MAX_CONNECTIONS + " connections already");
        }
        Channel channel = new NioDomainSocketChannel(accepted);
        new ServerConnection(channel, new ServedSession(directory, sessions), workers);
        loop.register(channel);
    }

    /** Drops the connections, and returns once their sessions are closed. */
    @Override
    public void close() {
        loop.close();
        workers.shutdown();
        workerThreads.join();
    }
}
