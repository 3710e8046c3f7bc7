package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Scope;

/** What a call stands to lose with the link, which decides what its caller is told. */
enum Stake {
    /** It changes nothing that outlives the session. */
    NOTHING(Reason.UNAVAILABLE, Reason.UNAVAILABLE),
    /** It is part of a transaction, which the server rolls back. */
    TRANSACTION(Reason.ROLLED_BACK, Reason.ROLLED_BACK),
    /** It commits a transaction. */
    COMMIT(Reason.ROLLED_BACK, Reason.OUTCOME_UNKNOWN),
    /** It makes a change of its own. */
    CHANGE(Reason.UNAVAILABLE, Reason.OUTCOME_UNKNOWN);

    private final Reason unsent;
    private final Reason inFlight;

    Stake(Reason unsent, Reason inFlight) {
        this.unsent = unsent;
        this.inFlight = inFlight;
    }

    static Stake of(Scope scope) {
        return scope == Scope.AUTO_COMMIT ? CHANGE : TRANSACTION;
    }

    QSpaceException lost(String space, LinkLostException loss) {
        Reason reason = loss.inFlight() ? inFlight : unsent;
        String advice = switch (reason) {
            case OUTCOME_UNKNOWN -> "The change may or may not have been made; connect again and check";
            case ROLLED_BACK -> "The transaction is rolled back; connect again and repeat it";
            default -> "Connect again";
        };
        return new QSpaceException(
                reason, "Lost the link to space %s: %s. %s".formatted(space, loss.getMessage(), advice), loss);
    }
}
