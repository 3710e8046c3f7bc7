package io.qspace.internal.net;

import io.netty.channel.Channel;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Caller;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Whoever can open the Unix-domain socket has the space's files too. */
record LocalDoor(Path directory) implements Door {
    @Override
    public Channel channelOf(SocketChannel accepted) {
        return new NioDomainSocketChannel(accepted);
    }

    @Override
    public boolean wouldLetInAgain(Channel channel) {
        // Only a new connection shows that the socket's file still lets the caller in.
        return false;
    }

    @Override
    public Caller admit(Call.Open open, Channel channel) {
        if (open.peerSpace().isPresent()) {
            throw new IllegalArgumentException("a channel's peer came to the socket for tools");
        }
        if (!isOurDirectory(open.directory())) {
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE,
                    "This socket serves the space in %s, not %s".formatted(directory, open.directory()));
        }
        return open.proving()
                ? Caller.proving(open.user(), open.password().orElse(""))
                : new Caller(open.user(), open.password(), Optional.empty());
    }

    /** A copy of a running space has the original's ids and names the original's socket, so only this tells them apart. */
    private boolean isOurDirectory(String wanted) {
        try {
            return Files.isSameFile(directory, Path.of(wanted));
        } catch (IOException | InvalidPathException e) {
            return false;
        }
    }
}
