package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.PASSWORD;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Hashes passwords and checks them. Both are slow on purpose, so neither may run under the space's lock. Thread-safe.
 *
 * <p>A hash is stored as {@code ALGORITHM$ITERATIONS$SALT$HASH}. A password that has been proved is remembered as a quick
 * digest under a key that never leaves memory, so a pool pays for the slow hash once.
 */
public final class Passwords {
    private static final String ALGORITHM = "PBKDF2WithHmacSHA512";
    private static final String DIGEST = "HmacSHA256";
    private static final int ITERATIONS = 220_000;
    private static final int SALT_BYTES = 16;
    private static final int HASH_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Guesses may keep half of the processors busy, and no more. */
    private static final Semaphore TURNS =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 2), true);

    private final SecretKeySpec key = new SecretKeySpec(random(HASH_BYTES), DIGEST);
    private final Map<String, byte[]> provedByUser = new ConcurrentHashMap<>();

    Passwords() {}

    /** Returns a definition as it may be stored: a user's with a hash in place of the password. */
    public static Definition hashedIn(Definition given) {
        if (given.kind() != ObjectKind.USER || given.get(PASSWORD).isEmpty()) {
            return given;
        }
        byte[] salt = random(SALT_BYTES);
        return given.with(PASSWORD, stored(salt, derive(ALGORITHM, given.get(PASSWORD), salt, ITERATIONS)));
    }

    /** Checks a password against a user's hash. It takes as long to refuse a user who has none. */
    boolean matches(String user, Optional<String> hash, String password) {
        String stored = hash.orElseGet(() -> stored(random(SALT_BYTES), random(HASH_BYTES)));
        byte[] digest = digest(stored + "$" + password);
        if (isProved(user, digest)) {
            return true;
        }
        awaitTurn();
        try {
            // A pool's sessions arrive together, and the first has done the work for the rest.
            if (isProved(user, digest) || slowlyMatches(stored, password)) {
                provedByUser.put(user, digest);
                return true;
            }
            return false;
        } finally {
            TURNS.release();
        }
    }

    private boolean isProved(String user, byte[] digest) {
        return MessageDigest.isEqual(digest, provedByUser.get(user));
    }

    private static boolean slowlyMatches(String stored, String password) {
        String[] parts = stored.split("\\$", -1);
        Base64.Decoder base64 = Base64.getDecoder();
        return MessageDigest.isEqual(
                derive(parts[0], password, base64.decode(parts[2]), Integer.parseInt(parts[1])),
                base64.decode(parts[3]));
    }

    private static String stored(byte[] salt, byte[] hash) {
        Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
        return ALGORITHM + "$" + ITERATIONS + "$" + base64.encodeToString(salt) + "$" + base64.encodeToString(hash);
    }

    private static byte[] derive(String algorithm, String password, byte[] salt, int iterations) {
        PBEKeySpec spec = new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BYTES * Byte.SIZE);
        try {
            return SecretKeyFactory.getInstance(algorithm).generateSecret(spec).getEncoded();
        } catch (GeneralSecurityException e) {
            throw lacking(algorithm, e);
        } finally {
            spec.clearPassword();
        }
    }

    private byte[] digest(String text) {
        try {
            Mac mac = Mac.getInstance(DIGEST);
            mac.init(key);
            return mac.doFinal(text.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw lacking(DIGEST, e);
        }
    }

    private static void awaitTurn() {
        try {
            TURNS.acquire();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new QSpaceException(Reason.INTERRUPTED, "Interrupted while a password waited to be checked", e);
        }
    }

    private static byte[] random(int length) {
        byte[] bytes = new byte[length];
        RANDOM.nextBytes(bytes);
        return bytes;
    }

    private static QSpaceException lacking(String algorithm, GeneralSecurityException cause) {
        return new QSpaceException(
                Reason.UNAVAILABLE, "Passwords need " + algorithm + "; check this JVM's security providers", cause);
    }
}
