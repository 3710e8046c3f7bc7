package io.qspace.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** An idempotency key on one queue: the first 128 bits of the SHA-256 of the queue's id and the key. */
public record KeyHash(long high, long low) {
    public static KeyHash of(long queue, String key) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(ByteBuffer.allocate(Long.BYTES).putLong(queue).array());
            ByteBuffer digest = ByteBuffer.wrap(sha.digest(key.getBytes(UTF_8)));
            return new KeyHash(digest.getLong(), digest.getLong());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
