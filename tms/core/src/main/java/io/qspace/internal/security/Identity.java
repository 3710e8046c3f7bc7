package io.qspace.internal.security;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.Subtypes;
import java.util.Optional;

/**
 * Whom a session runs as.
 *
 * @param name what its messages, branches and deeds are recorded under
 * @param channel the one that it arrived on
 * @param peer the name that it gives for itself, if it is another space
 */
record Identity(String name, Trust trust, Optional<Definition> channel, Optional<String> peer) {
    /** What comes before the name of someone who has the files, in a secured space. No other caller can have it. */
    static final String LOCAL = "local:";

    enum Trust {
        /** It has the files, or is the space itself. */
        FULL,
        /** It came over the network to a space that is not secured, and may do anything until that changes. */
        UNTIL_SECURED,
        /** It has the files and gave a password, and the space has no users to check that against yet. */
        UNTIL_THERE_ARE_USERS,
        /** It has the rights of its name, while that is a user's. */
        AS_USER,
        /** It has the rights of a name that is no user's, such as a channel's MCAUSER may be. */
        AS_NAMED
    }

    Identity(String name, Trust trust) {
        this(name, trust, Optional.empty(), Optional.empty());
    }

    static Identity checked(String name, Policy policy) {
        return new Identity(name, policy.users().has(name) ? Trust.AS_USER : Trust.AS_NAMED);
    }

    Identity arriving(Definition on, Optional<String> from) {
        return new Identity(name, trust, Optional.of(on), from);
    }

    boolean isClusterMember() {
        return channel.map(Subtypes::of).equals(Optional.of("CLUSRCVR"));
    }

    boolean isChecked() {
        return trust == Trust.AS_USER || trust == Trust.AS_NAMED;
    }

    /** Tells whether the grounds on which it was let in are gone. */
    boolean hasLapsedUnder(Policy policy) {
        return switch (trust) {
            case FULL, AS_NAMED -> false;
            case UNTIL_SECURED -> policy.isSecured();
            case UNTIL_THERE_ARE_USERS -> !policy.users().isEmpty();
            case AS_USER -> !policy.users().has(name);
        };
    }
}
