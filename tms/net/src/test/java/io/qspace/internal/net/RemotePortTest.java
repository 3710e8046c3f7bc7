package io.qspace.internal.net;

import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;

class RemotePortTest extends PortContract {
    @Override
    Space open(SpaceUrl url) throws Exception {
        return RemoteSpace.reach(url);
    }
}
