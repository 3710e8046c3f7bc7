package io.qspace.internal.net;

import io.qspace.internal.embedded.SpaceListener;
import io.qspace.internal.port.Sessions;
import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;

/** Serves a space on a Unix-domain socket that only its owner's user can open. */
public final class LocalListener implements SpaceListener {
    static final int MAX_CONNECTIONS = 256;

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
        String name = String.valueOf(directory.getFileName());
        Acceptor acceptor = Acceptor.start(channel, name, new LocalDoor(directory), sessions, MAX_CONNECTIONS);
        return () -> {
            try (acceptor) {
                file.withdraw(socket);
            }
        };
    }
}
