package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.qspace.internal.embedded.SpaceListener.Sessions;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Serves the connections to one space. For one thread. */
final class Server implements AutoCloseable {
    static final int MAX_CONNECTIONS = 256;

    private final Path directory;
    private final Sessions sessions;
    private final Loop loop;
    private final Threads workerThreads;
    private final ExecutorService workers;
    private final Semaphore room = new Semaphore(MAX_CONNECTIONS);

    Server(Path directory, Sessions sessions) {
        this.directory = directory;
        this.sessions = sessions;
        this.loop = new Loop("qspace-io-" + directory.getFileName());
        this.workerThreads = new Threads("qspace-call-" + directory.getFileName());
        this.workers = Executors.newCachedThreadPool(workerThreads);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A channel that fails to register is closed.
    void serve(SocketChannel accepted) throws IOException {
        Channel channel = new NioDomainSocketChannel(accepted);
        if (!room.tryAcquire()) {
            throw new IOException("there are " + MAX_CONNECTIONS + " connections already");
        }
        channel.closeFuture().addListener(closed -> room.release());
        new ServerConnection(channel, new ServedSession(directory, sessions), workers);
        loop.register(channel).awaitUninterruptibly();
    }

    /** Drops the connections, and returns once their sessions are closed. */
    @Override
    public void close() {
        loop.close();
        workers.shutdown();
        workerThreads.join();
    }
}
