package io.qspace.internal.model;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A value of SSLCIPH: blank for no demand, one of MQ's aliases for a version of TLS, or one cipher suite by MQ's name or
 * the standard one.
 */
public record CipherSpec(String name) {
    public static final CipherSpec NONE = new CipherSpec("");
    public static final CipherSpec ANY = new CipherSpec("ANY_TLS12_OR_HIGHER");

    public static final Syntax<CipherSpec> SYNTAX = new Syntax<>(
            Syntax.Shape.TEXT,
            "ANY_TLS12_OR_HIGHER, ANY_TLS13_OR_HIGHER, or an AES or ChaCha20 suite of TLS 1.2 or 1.3, "
                    + "such as TLS_AES_256_GCM_SHA384",
            CipherSpec::parse,
            CipherSpec::name);

    /** MQ's ANY_TLS12 excludes TLS 1.3. Nobody is safer for that, so here it does not. */
    private static final Set<String> FROM_TLS12 = Set.of("ANY", "ANY_TLS12", "ANY_TLS12_OR_HIGHER");

    private static final Set<String> FROM_TLS13 = Set.of("ANY_TLS13", "ANY_TLS13_OR_HIGHER");
    private static final String GCM = "AES_128_GCM_SHA256|AES_256_GCM_SHA384";
    private static final Pattern TLS13_SUITE = Pattern.compile("TLS_(" + GCM + "|CHACHA20_POLY1305_SHA256)");
    private static final Pattern TLS12_SUITE = Pattern.compile("TLS_RSA_WITH_(" + GCM + "|AES_(128|256)_CBC_SHA256)"
            + "|TLS_ECDHE_(RSA|ECDSA)_WITH_(" + GCM
            + "|AES_128_CBC_SHA256|AES_256_CBC_SHA384|CHACHA20_POLY1305_SHA256)");

    public static Optional<CipherSpec> parse(String text) {
        CipherSpec spec = new CipherSpec(text.strip().toUpperCase(Locale.ROOT));
        return Optional.of(spec)
                .filter(given -> given.suite()
                        .map(suite ->
                                isOfTls13(suite) || TLS12_SUITE.matcher(suite).matches())
                        .orElse(true));
    }

    public static boolean isOfTls13(String suite) {
        return TLS13_SUITE.matcher(suite).matches();
    }

    public boolean demandsTls() {
        return !name.isEmpty();
    }

    /** Returns the standard name of the one suite that this asks for, if it does. */
    public Optional<String> suite() {
        if (!demandsTls() || FROM_TLS12.contains(name) || FROM_TLS13.contains(name)) {
            return Optional.empty();
        }
        return Optional.of(name.replaceFirst("^(ECDHE_(?:RSA|ECDSA))_", "TLS_$1_WITH_"));
    }

    /** Takes a suite's standard name. No version before TLS 1.2 is ever spoken. */
    public boolean admits(String suite) {
        return FROM_TLS13.contains(name)
                ? isOfTls13(suite)
                : suite().map(suite::equals).orElse(true);
    }
}
