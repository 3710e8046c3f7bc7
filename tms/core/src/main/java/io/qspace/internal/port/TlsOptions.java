package io.qspace.internal.port;

import io.qspace.internal.model.CipherSpec;
import io.qspace.internal.model.NamePattern;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a URL says about TLS. None of it is secret.
 *
 * @param keys the key repository; with none, the JVM's authorities are trusted
 * @param peer what the server's name must match, besides its host
 */
public record TlsOptions(Optional<Path> keys, Optional<Path> passwordFile, CipherSpec cipher, NamePattern peer) {
    private static final String TLS = "tls";
    private static final String KEYS = "tlsKeys";
    private static final String PASSWORD_FILE = "tlsPasswordFile";
    private static final String CIPHER = "tlsCipher";
    private static final String PEER = "tlsPeer";

    static final List<String> NAMES = List.of(TLS, KEYS, PASSWORD_FILE, CIPHER, PEER);

    /** Tells whether these options ask for TLS, which each of them does. */
    public boolean isWanted() {
        return cipher.demandsTls();
    }

    /** Adds what a channel's definition demands, where the URL is silent. */
    public TlsOptions orAsIn(CipherSpec itsCipher, NamePattern itsPeer) {
        CipherSpec chosen =
                itsCipher.demandsTls() && (!isWanted() || cipher.equals(CipherSpec.ANY)) ? itsCipher : cipher;
        return new TlsOptions(
                keys,
                passwordFile,
                chosen.demandsTls() || itsPeer.isBlank() ? chosen : CipherSpec.ANY,
                peer.isBlank() ? itsPeer : peer);
    }

    /** Throws an {@link IllegalArgumentException} that says what is wrong. */
    static TlsOptions in(Map<String, String> options) {
        String on = options.getOrDefault(TLS, "true");
        boolean detailed = NAMES.stream().skip(1).anyMatch(options::containsKey);
        if (!on.matches("(?i)true|false")) {
            throw new IllegalArgumentException("option 'tls' is '" + on + "'; give true or false");
        }
        if (detailed && !Boolean.parseBoolean(on)) {
            throw new IllegalArgumentException("tls=false contradicts the other tls options; remove it or them");
        }
        if (options.containsKey(PASSWORD_FILE) && !options.containsKey(KEYS)) {
            throw new IllegalArgumentException("tlsPasswordFile is for a key repository; add tlsKeys");
        }
        CipherSpec cipher = CipherSpec.parse(options.getOrDefault(CIPHER, ""))
                .orElseThrow(() -> wrong(CIPHER, CipherSpec.SYNTAX.expected()));
        boolean wanted = detailed || Boolean.parseBoolean(options.get(TLS));
        return new TlsOptions(
                pathIn(options, KEYS),
                pathIn(options, PASSWORD_FILE),
                wanted && !cipher.demandsTls() ? CipherSpec.ANY : cipher,
                NamePattern.parse(options.getOrDefault(PEER, ""))
                        .orElseThrow(() -> wrong(PEER, NamePattern.SYNTAX.expected())));
    }

    private static Optional<Path> pathIn(Map<String, String> options, String name) {
        try {
            return Optional.ofNullable(options.get(name)).map(Path::of);
        } catch (InvalidPathException e) {
            throw wrong(name, "a path");
        }
    }

    private static IllegalArgumentException wrong(String option, String expected) {
        return new IllegalArgumentException("option '" + option + "' is not understood; give " + expected);
    }
}
