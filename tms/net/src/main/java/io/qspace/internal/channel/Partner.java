package io.qspace.internal.channel;

import io.qspace.internal.port.SpaceIdentity;
import java.io.IOException;

/** The receiving end as its sender sees it, whichever of them dialled. */
interface Partner extends AutoCloseable {
    SpaceIdentity identity();

    Answer ask(Request request) throws IOException;

    /** Tells, without asking, whether the link is believed to be up. */
    boolean isOpen();

    /** Drops the link. Any thread may. */
    @Override
    void close();
}
