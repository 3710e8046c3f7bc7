package io.qspace.internal.model;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The kinds of object whose attributes depend on one of them, as a channel's do on its CHLTYPE. */
public final class Subtypes {
    private Subtypes() {}

    /** Returns the attribute that tells a kind's subtypes apart. It is given when an object is made, and never changes. */
    public static Optional<String> attributeOf(ObjectKind kind) {
        return switch (kind) {
            case CHANNEL, CLIENT_CHANNEL -> Optional.of("CHLTYPE");
            case AUTHENTICATION -> Optional.of("AUTHTYPE");
            case CHANNEL_RULE -> Optional.of("TYPE");
            default -> Optional.empty();
        };
    }

    /** Returns an object's subtype, which is empty if its kind has none. */
    public static String of(Definition definition) {
        return attributeOf(definition.kind())
                .map(name -> Objects.requireNonNull(
                        Schema.attributesOf(definition.kind()).get(name)))
                .map(attribute -> attribute.canonical(
                        definition.attributes().getOrDefault(attribute.name(), attribute.initial())))
                .orElse("");
    }

    /** Returns an object's attributes without those of other subtypes, unless someone has set them. */
    public static Map<String, String> relevantIn(Definition definition) {
        Map<String, String> relevant = new TreeMap<>(definition.attributes());
        if (attributeOf(definition.kind()).isPresent()) {
            for (String name : InertAttributes.foreignTo(definition.kind(), of(definition))) {
                relevant.remove(
                        name,
                        Objects.requireNonNull(
                                        Schema.attributesOf(definition.kind()).get(name))
                                .initial());
            }
        }
        return relevant;
    }
}
