package io.qspace.internal.model;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.naming.NamingException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import javax.security.auth.x500.X500Principal;
import org.jspecify.annotations.Nullable;

/**
 * A pattern for a certificate's distinguished name, such as {@code CN=app*,O=Bank}. Each part that it has must match,
 * in any case, and a value may start or end with a star. Parts of one type, such as OU, match in the order written.
 */
public final class NamePattern {
    public static final Syntax<NamePattern> SYNTAX = new Syntax<>(
            Syntax.Shape.TEXT,
            "a name such as CN=app*,O=Bank, made of CN, OU, O, L, ST, C, DC, UID, T, STREET, PC, MAIL and DNQ",
            NamePattern::parse,
            NamePattern::toString);

    private static final int MAX_LENGTH = 1024;

    /** The types that RFC 2253 prints as numbers. */
    private static final Map<String, String> KEYWORDS =
            Map.of("1.2.840.113549.1.9.1", "MAIL", "2.5.4.12", "T", "2.5.4.17", "PC", "2.5.4.46", "DNQ");

    /** From the type that says most about who someone is. */
    private static final List<String> TYPES =
            List.of("MAIL", "UID", "CN", "T", "OU", "DC", "O", "STREET", "L", "ST", "PC", "C", "DNQ");

    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            entry("E", "MAIL"),
            entry("EMAILADDRESS", "MAIL"),
            entry("USERID", "UID"),
            entry("S", "ST"),
            entry("SP", "ST"),
            entry("POSTALCODE", "PC"));

    private final String text;
    private final Map<String, List<String>> parts;

    private NamePattern(String text, Map<String, List<String>> parts) {
        this.text = text;
        this.parts = parts;
    }

    /** Returns nothing if the text is no pattern. A blank one matches every name. */
    public static Optional<NamePattern> parse(String text) {
        // The parser would drop the backslash, and so turn a literal star into a wildcard.
        if (text.length() > MAX_LENGTH || text.contains("\\*")) {
            return Optional.empty();
        }
        return partsOf(text.strip())
                .filter(parts -> TYPES.containsAll(parts.keySet()))
                .map(parts -> new NamePattern(text.strip(), parts));
    }

    public boolean isBlank() {
        return parts.isEmpty();
    }

    /** Takes a name as {@link X500Principal#getName()} gives it. */
    public boolean matches(String name) {
        String readable = new X500Principal(name).getName(X500Principal.RFC2253, KEYWORDS);
        Map<String, List<String>> actual = partsOf(readable).orElse(Map.of());
        return parts.entrySet().stream()
                .allMatch(part -> allMatch(part.getValue(), actual.getOrDefault(part.getKey(), List.of())));
    }

    /** Ranks patterns that match one name: by their most telling part, and an exact value above a partial one. */
    public long specificity() {
        long rank = 0;
        for (String type : TYPES) {
            List<String> values = parts.getOrDefault(type, List.of());
            rank = rank * 16
                    + Math.min(
                            15, values.stream().mapToInt(NamePattern::weightOf).sum());
        }
        return rank;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NamePattern pattern && text.equals(pattern.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }

    private static int weightOf(String value) {
        if (value.equals("*")) {
            return 1;
        }
        return value.startsWith("*") || value.endsWith("*") ? 2 : 3;
    }

    private static boolean allMatch(List<String> patterns, List<String> values) {
        return patterns.size() <= values.size()
                && IntStream.range(0, patterns.size()).allMatch(i -> valueMatches(patterns.get(i), values.get(i)));
    }

    private static boolean valueMatches(String pattern, String value) {
        boolean anyStart = pattern.startsWith("*");
        String rest = anyStart ? pattern.substring(1) : pattern;
        if (rest.endsWith("*")) {
            String fixed = rest.substring(0, rest.length() - 1);
            return anyStart ? value.contains(fixed) : value.startsWith(fixed);
        }
        return anyStart ? value.endsWith(rest) : value.equals(rest);
    }

    private static Optional<Map<String, List<String>>> partsOf(String name) {
        Map<String, List<String>> parts = new HashMap<>();
        try {
            List<Rdn> written = new ArrayList<>(new LdapName(name).getRdns());
            Collections.reverse(written);
            for (Rdn rdn : written) {
                for (var part : Collections.list(rdn.toAttributes().getAll())) {
                    String type = part.getID().toUpperCase(Locale.ROOT);
                    parts.computeIfAbsent(SYNONYMS.getOrDefault(type, type), absent -> new ArrayList<>())
                            .add(part.get() instanceof String value ? value.toLowerCase(Locale.ROOT) : "");
                }
            }
            return Optional.of(parts);
        } catch (NamingException | IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }
}
