package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.XaErrors;
import java.util.Arrays;
import javax.transaction.xa.XAException;

/**
 * An exception as a value.
 *
 * @param reason the name of a {@link Reason}, or empty for an XA error
 */
record Refusal(String reason, int xaCode, String message, int reasonCode) {
    static final Codec<Refusal> CODEC = Codecs.of(Refusal.class);

    static Refusal of(QSpaceException refused) {
        return new Refusal(refused.reason().name(), 0, String.valueOf(refused.getMessage()), refused.reasonCode());
    }

    static Refusal of(XAException refused) {
        return new Refusal("", refused.errorCode, String.valueOf(refused.getMessage()), 0);
    }

    boolean isXa() {
        return reason.isEmpty();
    }

    XAException toXaException() {
        return XaErrors.of(xaCode, message);
    }

    /** A later version's reason becomes {@link Reason#UNAVAILABLE}, and its message still tells the story. */
    QSpaceException toException() {
        Reason known = Arrays.stream(Reason.values())
                .filter(each -> each.name().equals(reason))
                .findFirst()
                .orElse(Reason.UNAVAILABLE);
        return new QSpaceException(known, reasonCode, message, null);
    }
}
