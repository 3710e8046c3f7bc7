package io.qspace.internal.net;

import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;

class EmbeddedPortTest extends PortContract {
    @Override
    Space open(SpaceUrl url) {
        return Space.open(url);
    }
}
