package io.qspace.internal.net;

import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceProvider;
import io.qspace.internal.port.SpaceUrl;

/** Opens {@code qspace://HOST:PORT,HOST:PORT}. */
public final class TcpSpaceProvider implements SpaceProvider {
    @Override
    public boolean handles(SpaceUrl url) {
        return url.isRemote();
    }

    @Override
    public Space open(SpaceUrl url) {
        return new TcpSpace(url);
    }
}
