package io.qspace.internal.net;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.embedded.SpaceListener;
import io.qspace.internal.port.Sessions;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Serves a space on a Unix-domain socket that only its owner's user can open.
 *
 * <p>Most spaces never see a tool, so until the first one connects there is one idle thread and Netty is not even
 * loaded. That thread also starts and stops Netty, whose thread-locals would otherwise tie this class loader to a
 * thread of the host's.
 */
public final class LocalListener implements SpaceListener {
    private static final System.Logger LOG = System.getLogger(LocalListener.class.getName());

    @Override
    public Closeable listen(Path directory, Sessions sessions) throws IOException {
        ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        SocketFile file = new SocketFile(directory);
        Path socket;
        try {
            socket = file.publish(channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
        Threads acceptor = new Threads("qspace-listen-" + directory.getFileName());
        acceptor.newThread(new Acceptor(channel, directory, sessions)).start();
        return () -> {
            try (channel) {
                file.withdraw(socket);
            } finally {
                acceptor.join();
            }
        };
    }

    private static final class Acceptor implements Runnable {
        private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

        private final ServerSocketChannel channel;
        private final Path directory;
        private final Sessions sessions;
        private @Nullable Server server;
        private boolean failing;

        Acceptor(ServerSocketChannel channel, Path directory, Sessions sessions) {
            this.channel = channel;
            this.directory = directory;
            this.sessions = sessions;
        }

        @Override
        public void run() {
            try {
                while (channel.isOpen()) {
                    acceptOne();
                }
            } finally {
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
                        LOG.log(WARNING, "The space in " + directory + " could not take a tool's connection", e);
                    }
                    failing = true;
                    LockSupport.parkNanos(PAUSE_NANOS);
                }
            }
        }

        private void serve(SocketChannel accepted) throws IOException {
            try {
                if (server == null) {
                    server = new Server(directory, sessions);
                }
                server.serve(accepted);
            } catch (IOException | RuntimeException | LinkageError e) {
                accepted.close();
                throw e;
            }
        }
    }
}
