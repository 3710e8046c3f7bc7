package io.qspace.internal.server.web;

import io.qspace.internal.port.Caller;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Who has signed in, by the token that each was given. Thread-safe. */
final class SignIns {
    static final Duration LONGEST_IDLE = Duration.ofMinutes(30);
    static final Duration LONGEST = Duration.ofHours(12);
    static final int MOST_FOR_A_USER = 32;

    private static final int TOKEN_BYTES = 32;

    private final SecureRandom random = new SecureRandom();
    private final InstantSource clock;

    /** The least recently used comes first. */
    private final Map<String, SignIn> byToken = new LinkedHashMap<>();

    private record SignIn(Caller caller, Instant since, Instant used) {
        boolean isOver(Instant now) {
            return now.isAfter(since.plus(LONGEST)) || now.isAfter(used.plus(LONGEST_IDLE));
        }
    }

    SignIns(InstantSource clock) {
        this.clock = clock;
    }

    synchronized String add(Caller caller) {
        byte[] bytes = new byte[TOKEN_BYTES];
        random.nextBytes(bytes);
        String token = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
        var earlier = byToken.entrySet().stream()
                .filter(entry -> entry.getValue().caller().user().equals(caller.user()))
                .map(Map.Entry::getKey)
                .toList();
        if (earlier.size() >= MOST_FOR_A_USER) {
            byToken.remove(earlier.get(0));
        }
        byToken.put(token, new SignIn(caller, clock.instant(), clock.instant()));
        return token;
    }

    synchronized Optional<Caller> find(String token) {
        forgetEnded();
        Optional<SignIn> found = Optional.ofNullable(byToken.remove(token));
        found.ifPresent(signIn -> byToken.put(token, new SignIn(signIn.caller(), signIn.since(), clock.instant())));
        return found.map(SignIn::caller);
    }

    synchronized void remove(String token) {
        byToken.remove(token);
    }

    synchronized void forgetEnded() {
        Instant now = clock.instant();
        byToken.values().removeIf(signIn -> signIn.isOver(now));
    }
}
