package io.qspace.internal.security;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.internal.model.Definition;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.SpaceSession;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The one way into a space: it decides whom a caller runs as, and gives it a session that does only what that one may.
 * A caller who is fully trusted gets the bare session, and so pays nothing. Thread-safe.
 */
public final class Gate {
    private static final System.Logger LOG = System.getLogger(Gate.class.getName());

    final SpaceFacts facts;

    /** Who made each temporary queue that a guarded session holds. No such name is ever given out again. */
    final Map<String, String> makers = new ConcurrentHashMap<>();

    private final Seats seats = new Seats();
    private volatile @Nullable Policy policy;
    private @Nullable Passwords passwords;

    /** Opens a session that checks nothing. */
    public interface BareSessions {
        /** The session runs {@code onClose} once it has been closed. */
        SpaceSession open(String principal, Runnable onClose);
    }

    public Gate(SpaceFacts facts) {
        this.facts = facts;
    }

    /** May take seconds, so the caller must hold no lock that others need. */
    public SpaceSession open(Caller caller, boolean autoCreate, BareSessions sessions) {
        Arrival arrival = caller.arrival().orElse(null);
        if (arrival == null) {
            Identity identity = new LocalAdmission(policy(), this::passwords, facts.name(), caller).admit();
            return identity.trust() == Identity.Trust.FULL
                    ? sessions.open(identity.name(), () -> {})
                    : new GuardedSession(connect(identity, autoCreate), sessions.open(identity.name(), () -> {}));
        }
        try {
            Identity identity = new NetworkAdmission(policy(), passwords(), facts, caller, arrival).admit();
            Pass pass = connect(identity, autoCreate);
            Runnable leave = seats.take(identity.channel().orElseThrow(), arrival.address());
            return new GuardedSession(pass, sessions.open(identity.name(), leave));
        } catch (QSpaceException refusal) {
            String who = NetworkAdmission.describe(arrival);
            String why = String.valueOf(refusal.getMessage());
            LOG.log(WARNING, why.contains(who) ? why : "Space %s refuses %s: %s".formatted(facts.name(), who, why));
            throw refusal;
        }
    }

    public boolean isSecured() {
        return policy().isSecured();
    }

    /** Refuses a new state of an object that could not be enforced, or would lock everyone out. Under the space's lock. */
    public void vet(Definition definition) {
        new Safeguards(facts).vet(definition);
    }

    /** The same for the removal of an object. */
    public void vetRemoval(Definition definition) {
        new Safeguards(facts).vetRemoval(definition);
    }

    Policy policy() {
        Policy known = policy;
        if (known == null || known.edition() != facts.edition()) {
            known = facts.atOneMoment(() -> Policy.of(facts.edition(), facts::all));
            policy = known;
        }
        return known;
    }

    private Pass connect(Identity identity, boolean autoCreate) {
        Pass pass = new Pass(this, identity, autoCreate);
        pass.requireStanding();
        return pass;
    }

    /** Made on first use, to spare other spaces the start of the JDK's cryptography. */
    private synchronized Passwords passwords() {
        if (passwords == null) {
            passwords = new Passwords();
        }
        return passwords;
    }
}
