package io.qspace.internal.client;

import io.qspace.internal.port.SpaceIdentity;
import javax.transaction.xa.XAResource;

/** An XA resource of a queue space. Wrappers implement this too, so that {@code isSameRM} sees through them. */
public interface SpaceResource extends XAResource {
    SpaceIdentity identity();

    @Override
    default boolean isSameRM(XAResource other) {
        return other instanceof SpaceResource that && identity().equals(that.identity());
    }
}
