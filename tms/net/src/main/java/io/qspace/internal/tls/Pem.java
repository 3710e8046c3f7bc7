package io.qspace.internal.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One block of a PEM file, between its BEGIN and END lines. */
final class Pem {
    private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]+)-----");
    private static final Pattern LOCK =
            Pattern.compile("\\s*Proc-Type:\\s*4,ENCRYPTED\\s*DEK-Info:\\s*([\\w-]+),(\\p{XDigit}+)");

    /** How OpenSSL's traditional format says that a key is encrypted. */
    record Lock(String cipher, String vectorInHex) {}

    private final String label;
    private final Optional<Lock> lock;
    private final byte[] bytes;

    private Pem(String label, String body) {
        Matcher header = LOCK.matcher(body);
        this.label = label;
        this.lock = header.lookingAt() ? Optional.of(new Lock(header.group(1), header.group(2))) : Optional.empty();
        this.bytes = Base64.getMimeDecoder().decode(body.substring(lock.isPresent() ? header.end() : 0));
    }

    /** Skips the text around the blocks, and takes any line ends. A broken block is an IllegalArgumentException. */
    static List<Pem> blocksIn(byte[] file) {
        // Without its zeros, the UTF-16 that PowerShell saves is ASCII.
        String text = new String(file, ISO_8859_1).replace("\0", "");
        List<Pem> blocks = new ArrayList<>();
        for (Matcher begin = BEGIN.matcher(text); begin.find(); ) {
            int end = text.indexOf("-----", begin.end());
            if (!text.startsWith("-----END " + begin.group(1) + "-----", end)) {
                throw new IllegalArgumentException("a block has no end");
            }
            blocks.add(new Pem(begin.group(1), text.substring(begin.end(), end)));
        }
        return blocks;
    }

    String label() {
        return label;
    }

    Optional<Lock> lock() {
        return lock;
    }

    byte[] bytes() {
        return bytes;
    }
}
