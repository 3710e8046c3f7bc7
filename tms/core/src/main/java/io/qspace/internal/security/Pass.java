package io.qspace.internal.security;

import io.qspace.api.Envelope;
import java.util.Optional;
import java.util.function.Consumer;

/** One session's standing, kept up to date with the policy, so that a change of rights reaches open sessions. Thread-safe. */
final class Pass {
    final Gate gate;
    final Identity identity;
    private final boolean autoCreate;
    private volatile Standing standing;

    /** It has defined users or records while it was trusted, and may finish its script. */
    private volatile boolean founder;

    /** Has no rights if it may do anything. */
    private record Standing(long edition, boolean lapsed, Optional<Rights> rights) {}

    Pass(Gate gate, Identity identity, boolean autoCreate) {
        this.gate = gate;
        this.identity = identity;
        this.autoCreate = autoCreate;
        this.standing = standingUnder(gate.policy());
    }

    /** Applies a rule, which throws if it is broken, unless the session may do anything. */
    void check(Consumer<Rights> rule) {
        limits().ifPresent(rule);
    }

    void requireToSend(String queue, Envelope envelope) {
        check(rights -> new Destinations(rights).requireToSend(queue, envelope));
    }

    void requireStanding() {
        check(rights -> {});
    }

    /** Returns what the session is limited to, if anything. Throws if it may do nothing at all. */
    Optional<Rights> limits() {
        Standing now = current();
        if (now.lapsed()) {
            throw Denials.of(
                    "The users or rights of space %s have changed since this connection was let in; open another"
                            .formatted(gate.facts.name()));
        }
        now.rights().ifPresent(Rights::requireConnect);
        return now.rights();
    }

    /** Tells whether the session may do nothing but finish its own transactions. */
    boolean hasLapsed() {
        Standing now = current();
        return now.lapsed()
                || now.rights().filter(rights -> !rights.mayConnect()).isPresent();
    }

    /** Notes, beforehand, that the session is about to secure the space. */
    void found() {
        founder |= !identity.isChecked();
    }

    private Standing current() {
        Standing now = standing;
        if (now.edition() != gate.facts.edition()) {
            now = standingUnder(gate.policy());
            standing = now;
        }
        return now;
    }

    private Standing standingUnder(Policy policy) {
        boolean limited = identity.isChecked() && !policy.users().isAdministrator(identity.name());
        return new Standing(
                policy.edition(),
                identity.hasLapsedUnder(policy) && !founder,
                limited
                        ? Optional.of(new Rights(gate, identity, policy.grantsOf(identity.name()), autoCreate))
                        : Optional.empty());
    }
}
