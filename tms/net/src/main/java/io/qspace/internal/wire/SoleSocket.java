package io.qspace.internal.wire;

import io.netty.channel.IoOps;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoEvent;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoOps;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;

/** The one socket that a selector watches, as Netty's channel knows it. The event loop's. */
final class SoleSocket implements IoRegistration {
    private final NioIoHandle handle;
    private final SelectionKey key;

    SoleSocket(NioIoHandle handle, Selector selector) throws IOException {
        this.handle = handle;
        key = handle.selectableChannel().register(selector, 0, this);
    }

    /** Lets Netty do what a socket has become ready for. */
    static void serve(SelectionKey key) {
        SoleSocket socket = (SoleSocket) key.attachment();
        NioIoOps ready = NioIoOps.valueOf(key.readyOps());
        socket.handle.handle(socket, (NioIoEvent) () -> ready);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> T attachment() {
        return (T) key;
    }

    @Override
    public long submit(IoOps wanted) {
        if (!isValid()) {
            return -1;
        }
        int interest = ((NioIoOps) wanted).value();
        key.interestOps(interest);
        return interest;
    }

    @Override
    public boolean isValid() {
        return key.isValid();
    }

    @Override
    public boolean cancel() {
        boolean wasValid = isValid();
        key.cancel();
        return wasValid;
    }
}
