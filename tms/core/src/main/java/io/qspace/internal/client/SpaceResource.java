package io.qspace.internal.client;

import io.qspace.internal.port.SpaceIdentity;
import javax.transaction.xa.XAResource;

/** An XA resource of a queue space. Wrappers implement this too, so that {@code isSameRM} sees through them. */
public interface SpaceResource extends XAResource {
    SpaceIdentity identity();

    /** Returns the {@linkplain io.qspace.internal.port.SpaceUrl#visitor visitor} that the resource's session is for. */
    default String visitor() {
        return "";
    }

    /** A branch is its starter's, so two users in one transaction must have one each. */
    @Override
    default boolean isSameRM(XAResource other) {
        return other instanceof SpaceResource that
                && identity().equals(that.identity())
                && visitor().equals(that.visitor());
    }
}
