package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.port.XaErrors;
import java.util.Arrays;
import java.util.Optional;
import javax.transaction.xa.XAException;

/**
 * An exception as a value.
 *
 * @param reason the name of a {@link Reason}, or empty for an XA error
 * @param leader present if a replica refuses because it is not the leader: that one's address, or empty text
 */
record Refusal(String reason, int xaCode, String message, int reasonCode, Optional<String> leader) {
    static final Codec<Refusal> CODEC = Codecs.of(Refusal.class);

    static Refusal of(QSpaceException refused) {
        return new Refusal(
                refused.reason().name(),
                0,
                String.valueOf(refused.getMessage()),
                refused.reasonCode(),
                NotLeader.behind(refused).map(cause -> cause.leader));
    }

    static Refusal of(XAException refused) {
        return new Refusal("", refused.errorCode, String.valueOf(refused.getMessage()), 0, Optional.empty());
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
        return new QSpaceException(
                known, reasonCode, message, leader.map(NotLeader::new).orElse(null));
    }
}
