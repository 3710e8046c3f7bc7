package io.qspace.internal.tls;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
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

    /** This side could not begin. That passes unaided only if its space is away, as a replica's is while it follows. */
    static TlsException ofSetUp(Exception failure) {
        boolean away = failure instanceof QSpaceException reported && reported.reason() == Reason.UNAVAILABLE;
        return new TlsException(String.valueOf(failure.getMessage()), !away, null);
    }

    /** Tells whether one side turned the other down, so that trying again is of no use until something is changed. */
    public boolean isRefusal() {
        return refusal;
    }
}
