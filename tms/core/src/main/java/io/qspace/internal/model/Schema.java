package io.qspace.internal.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Which attributes each kind of object has, and what makes a definition valid by itself. */
public final class Schema {
    private static final int MAX_FREE_NAME_LENGTH = 1024;
    private static final Set<String> SECRETS =
            Set.of("PASSWORD", "LDAPPWD", "KEYRPWD", "INITKEY", "SSLCRYP", "SSLKEYP");
    private static final Map<ObjectKind, Map<String, Attribute<?>>> ATTRIBUTES = new ConcurrentHashMap<>();

    private Schema() {}

    /** Returns a kind's attributes by name, in alphabetical order. */
    public static Map<String, Attribute<?>> attributesOf(ObjectKind kind) {
        return ATTRIBUTES.computeIfAbsent(kind, Schema::collect);
    }

    /** Checks the name and each attribute, and returns the definition with its values as they are stored. */
    public static Definition canonical(Definition given) {
        requireName(given.kind(), given.name());
        requireWellFormed(given, "name", given.name());
        Map<String, String> attributes = new TreeMap<>();
        given.attributes().forEach((name, value) -> {
            Attribute<?> attribute = attributesOf(given.kind()).get(name.toUpperCase(Locale.ROOT));
            if (attribute == null) {
                throw invalid(given, "it has no attribute " + name + "; check the spelling");
            }
            requireWellFormed(given, attribute.name(), value);
            attributes.put(attribute.name(), attribute.canonical(value));
        });
        return new Definition(given.kind(), given.name(), attributes);
    }

    /** Checks that the attributes of a whole definition agree with one another. */
    public static void requireConsistent(Definition definition) {
        if (definition.kind() != ObjectKind.LOCAL_QUEUE && definition.kind() != ObjectKind.MODEL_QUEUE) {
            return;
        }
        QueueSettings.orderOf(definition);
        for (Threshold threshold : Threshold.BOTH) {
            Optional<Level> high = definition.get(threshold.high());
            Optional<Level> low = definition.get(threshold.low());
            if (high.isPresent()
                    && low.isPresent()
                    && (low.get().unit() != high.get().unit()
                            || low.get().amount() > high.get().amount())) {
                throw invalid(
                        definition,
                        "its low threshold %s must have the unit of its high one, %s, and be no higher"
                                .formatted(low.get(), high.get()));
            }
        }
    }

    /** Returns a definition for display: with every attribute that its kind has, and no secret. */
    public static Definition displayed(Definition definition) {
        Map<String, String> all = new TreeMap<>();
        attributesOf(definition.kind()).forEach((name, attribute) -> all.put(name, attribute.initial()));
        definition.attributes().forEach((name, value) -> all.put(name, shown(name, value)));
        return new Definition(definition.kind(), definition.name(), all);
    }

    /** Returns the names of the attributes that have no meaning here and are not at their initial values. */
    public static List<String> inertIn(Definition definition) {
        Stream<String> always = attributesOf(definition.kind()).values().stream()
                .filter(attribute -> attribute.inert()
                        && !definition
                                .attributes()
                                .getOrDefault(attribute.name(), attribute.initial())
                                .equals(attribute.initial()))
                .map(Attribute::name);
        return Stream.concat(always, ChannelAttributes.inertIn(definition)).toList();
    }

    /** Tells whether a name fits a pattern: itself, or its start and then a {@code *}. */
    public static boolean matches(String pattern, String name) {
        return pattern.endsWith("*")
                ? name.startsWith(pattern.substring(0, pattern.length() - 1))
                : name.equals(pattern);
    }

    public static boolean isSecret(String attribute) {
        return SECRETS.contains(attribute);
    }

    static String shown(String attribute, String value) {
        return isSecret(attribute) && !value.isEmpty() ? "********" : value;
    }

    /** The log could not hold such text as it is, and no trigger or event could carry it. */
    private static void requireWellFormed(Definition definition, String part, String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw invalid(definition, "its " + part + " has half a surrogate pair; mend it");
        }
    }

    private static void requireName(ObjectKind kind, String name) {
        if (kind.hasFreeNames() && (name.isEmpty() || name.length() > MAX_FREE_NAME_LENGTH)) {
            throw new QSpaceException(
                    Reason.INVALID_NAME,
                    "The name of a %s has %d characters; use 1 to %d"
                            .formatted(kind.noun(), name.length(), MAX_FREE_NAME_LENGTH));
        }
        if (!kind.hasFreeNames() && kind != ObjectKind.SPACE) {
            QueueDefinition.named(SpaceInserts.checkable(kind, name));
        }
    }

    private static Map<String, Attribute<?>> collect(ObjectKind kind) {
        List<Attribute<?>> effective = switch (kind) {
            case SPACE -> ObjectAttributes.OF_SPACE;
            case LOCAL_QUEUE, MODEL_QUEUE -> QueueAttributes.OF_LOCAL;
            case ALIAS_QUEUE -> QueueAttributes.OF_ALIAS;
            case REMOTE_QUEUE -> QueueAttributes.OF_REMOTE;
            case CLIENT_CHANNEL -> ClientChannelAttributes.ALL;
            case LISTENER -> ListenerAttributes.ALL;
            case NAMELIST -> List.of(ObjectAttributes.NAMES);
            case PROCESS -> ObjectAttributes.OF_PROCESS;
            case TOPIC -> ObjectAttributes.OF_TOPIC;
            case SUBSCRIPTION -> ObjectAttributes.OF_SUBSCRIPTION;
            default -> List.of();
        };
        Map<String, Attribute<?>> byName = new TreeMap<>();
        Stream.of(
                        InertAttributes.of(kind),
                        TuxedoAttributes.of(kind),
                        ClusterAttributes.of(kind),
                        SecurityAttributes.of(kind),
                        TlsAttributes.of(kind),
                        ChannelAttributes.of(kind),
                        effective,
                        List.<Attribute<?>>of(ObjectAttributes.DESCR))
                .flatMap(List::stream)
                .forEach(attribute -> byName.put(attribute.name(), attribute));
        return Collections.unmodifiableMap(byName);
    }

    private static QSpaceException invalid(Definition definition, String problem) {
        return new QSpaceException(Reason.INVALID_ARGUMENT, "Cannot define " + definition.title() + ": " + problem);
    }
}
