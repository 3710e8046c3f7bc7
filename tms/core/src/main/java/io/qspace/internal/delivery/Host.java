package io.qspace.internal.delivery;

import io.qspace.internal.client.Link;
import java.util.concurrent.Executor;

/** Where a delivery loop gets its threads, its links and its application code. A worker may keep its thread for good. */
public interface Host extends Executor {
    Link openLink();

    /** Returns an endpoint whose transactions enlist this link. The loop tries again later if this throws. */
    Endpoint openEndpoint(Link link) throws Exception;
}
