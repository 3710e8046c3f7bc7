package io.qspace.internal.model;

import static io.qspace.internal.model.Syntax.text;
import static io.qspace.internal.model.Syntax.word;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Where a space keeps its keys, and what a channel demands of a connection's TLS. */
public final class TlsAttributes {
    public static final Attribute<String> SSLKEYR = Attribute.of("SSLKEYR", text(1024), "");
    public static final Attribute<String> KEYRPWD = Attribute.of("KEYRPWD", text(1024), "");
    public static final Attribute<String> CERTLABL = Attribute.of("CERTLABL", text(64), "");

    public static final Attribute<CipherSpec> SSLCIPH = Attribute.of("SSLCIPH", CipherSpec.SYNTAX, "");
    public static final Attribute<NamePattern> SSLPEER = Attribute.of("SSLPEER", NamePattern.SYNTAX, "");
    public static final Attribute<String> SSLCAUTH =
            Attribute.of("SSLCAUTH", word("REQUIRED", "OPTIONAL", "NEVER"), "REQUIRED");

    private static final List<Attribute<?>> OF_SPACE = List.of(
            SSLKEYR,
            KEYRPWD,
            CERTLABL,
            unenforceable("SSLCRLNL", "", "revocation lists are not fetched: save them in the key repository"),
            unenforceable("SSLCRYP", "", "keys are read from files, and not from hardware"),
            unenforceable("SSLFIPS", "NO", "only the JVM's own configuration can enforce FIPS"),
            unenforceable("SUITEB", "NONE", "Suite B is not enforced: name a suite in each channel's SSLCIPH"));

    private TlsAttributes() {}

    /**
     * Returns why a channel does not take a connection, to follow "because".
     *
     * @param suite the connection's cipher suite, or nothing if it is not encrypted
     * @param subject the name in the other side's certificate, if it showed one, which was then found trustworthy
     */
    public static Optional<String> objection(Definition channel, Optional<String> suite, Optional<String> subject) {
        CipherSpec cipher = channel.get(SSLCIPH);
        NamePattern peer = channel.get(SSLPEER);
        if (!cipher.demandsTls() && peer.isBlank()) {
            return Optional.empty();
        }
        if (suite.isEmpty()) {
            return Optional.of("it needs TLS; add tls=true or tlsKeys to a client's URL, or SSLCIPH to a channel");
        }
        if (!cipher.admits(suite.get())) {
            return Optional.of("its SSLCIPH is %s and the connection uses %s; give that as tlsCipher or SSLCIPH"
                    .formatted(cipher.name(), suite.get()));
        }
        if (subject.isEmpty()) {
            return channel.get(SSLCAUTH).equals("REQUIRED") || !peer.isBlank()
                    ? Optional.of("it needs the caller's certificate; put one and its key in the caller's repository")
                    : Optional.empty();
        }
        return subject.filter(name -> !peer.matches(name))
                .map(name -> "its SSLPEER does not match " + name + "; use another certificate");
    }

    static List<Attribute<?>> of(ObjectKind kind) {
        return switch (kind) {
            case SPACE -> OF_SPACE;
            case CHANNEL -> List.of(SSLCIPH, SSLPEER, SSLCAUTH);
            case CLIENT_CHANNEL -> List.of(SSLCIPH, SSLPEER);
            default -> List.of();
        };
    }

    /** A protection that can only be off, so that nobody relies on it. */
    private static Attribute<String> unenforceable(String name, String off, String why) {
        Syntax<String> syntax = new Syntax<>(
                off.isEmpty() ? Syntax.Shape.TEXT : Syntax.Shape.WORD,
                (off.isEmpty() ? "nothing" : off) + ", since " + why,
                text -> Optional.of(off).filter(text.strip()::equalsIgnoreCase),
                Function.identity());
        return Attribute.of(name, syntax, off);
    }
}
