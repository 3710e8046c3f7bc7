package io.qspace.internal.server.web;

import static java.lang.System.Logger.Level.WARNING;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.security.Users;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Gives each request a session of its own, as the user behind it. The space checks the password every time, so a changed
 * password or a removed user counts at once, and nothing here has to follow an owner that restarts. Thread-safe.
 */
final class Reception {
    private static final System.Logger LOG = System.getLogger(Reception.class.getName());

    /** The name that the audit trail gives to someone who did not have to sign in. */
    private static final String NOBODY = "console";

    private static final int MOST_GUESSES_AT_ONCE = 8;

    private final Sessions sessions;
    private final SignIns signIns;
    private final boolean exposed;

    /** A wrong password is answered slowly, and must not take up every thread meanwhile. */
    private final Semaphore guesses = new Semaphore(MOST_GUESSES_AT_ONCE);

    /** A request's session, and the user who signed in for it, if any. */
    record Visit(SpaceSession session, Optional<String> user) implements AutoCloseable {
        @Override
        public void close() {
            session.close();
        }
    }

    /** If it is {@code exposed} beyond this machine, nobody gets in without a password, whatever the space allows. */
    Reception(Sessions sessions, SignIns signIns, boolean exposed) {
        this.sessions = sessions;
        this.signIns = signIns;
        this.exposed = exposed;
    }

    /** Asks the space something for the server itself. Empty if the owner is another process that wants a password. */
    <T> Optional<T> ask(Function<SpaceSession, T> question) {
        try (SpaceSession session = sessions.open(Caller.ofSpace(NOBODY), false)) {
            return Optional.of(question.apply(session));
        } catch (QSpaceException e) {
            if (e.reason() != Reason.NOT_AUTHORIZED) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Tells whether the space is known to have no user who could sign in. */
    boolean lacksUsers() {
        try {
            return !ask(Users::anyHasPassword).orElse(true);
        } catch (QSpaceException notServedHereYet) {
            return false;
        }
    }

    /** Returns the token for a user's further requests. */
    String signIn(Exchange request, String user, String password) {
        Caller caller = Caller.proving(user, password);
        try (Visit visit = tryPassword(request, caller)) {
            // A follower's socket opens a session for anyone, and refuses this.
            visit.session().administer(new Command.DescribeSpace());
        }
        return signIns.add(caller);
    }

    void signOut(Exchange request) {
        request.credentials("Bearer").ifPresent(signIns::remove);
    }

    /** Admits the page. Its token is no cookie, so a browser sends it to no other port and for no other site. */
    Visit admitByToken(Exchange request) {
        Optional<String> token = request.credentials("Bearer");
        Optional<Caller> caller = token.flatMap(signIns::find);
        if (caller.isEmpty()) {
            return admitNobody();
        }
        try {
            return open(caller.get());
        } catch (Rebuff refused) {
            token.ifPresent(signIns::remove);
            throw refused;
        }
    }

    /** Admits a scraper. */
    Visit admitByPassword(Exchange request) {
        return request.credentials("Basic")
                .map(encoded -> tryPassword(request, callerIn(encoded)))
                .orElseGet(this::admitNobody);
    }

    private Visit admitNobody() {
        // Asked first, so that a space that is down is reported as that.
        if (ask(Reception::isSecured).orElse(true) || exposed) {
            throw new Rebuff(HTTP_UNAUTHORIZED, "Give the name and password of one of the space's users");
        }
        return new Visit(sessions.open(Caller.local(NOBODY), false), Optional.empty());
    }

    private Visit tryPassword(Exchange request, Caller caller) {
        if (!guesses.tryAcquire()) {
            throw new Rebuff(Rebuff.TOO_MANY_REQUESTS, "Too many passwords are being checked; try again");
        }
        try {
            return open(caller);
        } catch (Rebuff refused) {
            LOG.log(
                    WARNING,
                    "Refused a sign-in over HTTP from " + request.client().getHostAddress());
            throw refused;
        } finally {
            guesses.release();
        }
    }

    private Visit open(Caller caller) {
        try {
            return new Visit(sessions.open(caller, false), Optional.of(caller.user()));
        } catch (QSpaceException e) {
            throw e.reason() == Reason.NOT_AUTHORIZED
                    ? new Rebuff(HTTP_UNAUTHORIZED, String.valueOf(e.getMessage()))
                    : e;
        }
    }

    private static boolean isSecured(SpaceSession session) {
        return Stream.of(ObjectKind.USER, ObjectKind.AUTHORITY)
                .map(kind -> session.administer(new ObjectCommand.Inquire(kind, "*")))
                .anyMatch(found -> !found.objects().isEmpty());
    }

    private static Caller callerIn(String basic) {
        try {
            String[] parts = new String(Base64.getDecoder().decode(basic), UTF_8).split(":", 2);
            return Caller.proving(parts[0], parts.length == 2 ? parts[1] : "");
        } catch (IllegalArgumentException e) {
            throw new Rebuff(HTTP_UNAUTHORIZED, "The Authorization header is not Base64; send USER:PASSWORD in it");
        }
    }
}
