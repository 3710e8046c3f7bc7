package io.qspace.internal.tls;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A connection could not be secured. The message gives the cause and the next step, and never a secret. */
public final class TlsException extends IOException {
    private static final long serialVersionUID = 1L;

    private final boolean refusal;

    private TlsException(String message, boolean refusal, @Nullable Throwable cause) {
        // It quotes names from a stranger's certificate, which must not forge lines in a log.
        super(message.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?"), cause);
        this.refusal = refusal;
    }

    static TlsException refusal(String message, @Nullable Throwable cause) {
        return new TlsException(message, true, cause);
    }

    static TlsException brokenOff(String message) {
        return new TlsException(message, false, null);
    }

    /** Tells whether one side turned the other down, so that trying again is of no use until something is changed. */
    public boolean isRefusal() {
        return refusal;
    }
}
