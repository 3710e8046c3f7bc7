package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.UnitId;
import java.io.IOException;
import java.time.Duration;

/** Finds out what became of a unit whose commit got no answer. */
interface Inquest {
    /** For a space that cannot be reached again in time. */
    Inquest NONE = (space, unit) -> Outcome.UNKNOWN;

    /** Makes one try at a new session. */
    interface Reconnection {
        SpaceSession open() throws IOException;
    }

    /** Never returns {@link Outcome#PENDING}. */
    Outcome outcomeOf(SpaceIdentity space, UnitId unit);

    /** Asks on new sessions, until the server is back and has finished the unit or rolled it back with its link. */
    static Inquest through(Reconnection sessions, Duration limit) {
        return (space, unit) -> {
            Patience patience = new Patience(limit);
            try {
                Outcome outcome;
                do {
                    outcome = ask(sessions, space, unit);
                } while (outcome == Outcome.PENDING && patience.pause());
                return outcome == Outcome.PENDING ? Outcome.UNKNOWN : outcome;
            } catch (QSpaceException e) {
                // An interrupt, or a refusal that would be repeated.
                return Outcome.UNKNOWN;
            }
        };
    }

    /** A space that was replaced or restored would speak of another unit. */
    private static Outcome ask(Reconnection sessions, SpaceIdentity space, UnitId unit) {
        try (SpaceSession session = sessions.open()) {
            return session.identity().equals(space) ? session.outcome(unit) : Outcome.UNKNOWN;
        } catch (IOException e) {
            return Outcome.PENDING;
        } catch (QSpaceException e) {
            if (e.reason() != Reason.UNAVAILABLE) {
                throw e;
            }
            return Outcome.PENDING;
        }
    }
}
