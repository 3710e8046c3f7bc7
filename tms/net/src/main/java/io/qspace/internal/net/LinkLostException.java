package io.qspace.internal.net;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** There will be no answer. */
public final class LinkLostException extends IOException {
    private static final long serialVersionUID = 1L;

    private final boolean inFlight;

    LinkLostException(boolean inFlight, @Nullable Throwable cause) {
        super(cause == null ? "the other side closed the connection" : cause.getMessage(), cause);
        this.inFlight = inFlight;
    }

    /** Tells whether the server may have got the call. */
    public boolean inFlight() {
        return inFlight;
    }
}
