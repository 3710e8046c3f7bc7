package io.qspace.internal.net;

import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceProvider;
import io.qspace.internal.port.SpaceUrl;

/** Opens {@code qspace://HOST:PORT,HOST:PORT} and {@code qspace:channels:FILE}. */
public final class TcpSpaceProvider implements SpaceProvider {
    @Override
    public boolean handles(SpaceUrl url) {
        return url.isRemote() || url.location().startsWith(ChannelTable.PREFIX);
    }

    @Override
    public Space open(SpaceUrl url) {
        return new TcpSpace(url);
    }
}
