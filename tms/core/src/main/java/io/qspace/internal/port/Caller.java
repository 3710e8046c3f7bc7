package io.qspace.internal.port;

import java.util.Optional;

/**
 * Who asks for a session. With neither a password nor an arrival, it is someone who has the space's files.
 *
 * <p>A server makes this from what it has seen for itself. It never takes one whole from the wire.
 *
 * @param arrival how it came over the network, if it did
 */
public record Caller(String user, Optional<String> password, Optional<Arrival> arrival, Standing standing) {
    public enum Standing {
        /** An application, a tool or another space. */
        VISITOR,
        /** Someone for whom the space's own process asks, as its web console does, and who has only a password. */
        STRANGER,
        /** A part of the space itself, which no rule binds. */
        SPACE,
        /** The space, acting for whoever sent a message and with that one's rights. */
        SENDER
    }

    public Caller(String user, Optional<String> password, Optional<Arrival> arrival) {
        this(user, password, arrival, Standing.VISITOR);
    }

    /** Returns someone who has the files and offers no password. */
    public static Caller local(String user) {
        return new Caller(user, Optional.empty(), Optional.empty());
    }

    /** Returns the user who runs this JVM, with no password. */
    public static Caller ofThisProcess() {
        return local(System.getProperty("user.name", ""));
    }

    /** Returns someone who gets in by a user's password or not at all, whatever CONNAUTH says. */
    public static Caller proving(String user, String password) {
        return new Caller(user, Optional.of(password), Optional.empty(), Standing.STRANGER);
    }

    /** Returns a part of the space, under the name that the audit trail is to give it. */
    public static Caller ofSpace(String name) {
        return new Caller(name, Optional.empty(), Optional.empty(), Standing.SPACE);
    }

    public static Caller onBehalfOf(String sender) {
        return new Caller(sender, Optional.empty(), Optional.empty(), Standing.SENDER);
    }

    @Override
    public String toString() {
        return "user " + user;
    }
}
