package io.qspace.internal.server.doctor;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The system properties that a server will have, as far as they are known, and the expressions that name them. */
final class SystemProperties {
    private static final Pattern OPTION = Pattern.compile("-D([\\w.-]+)=([^\\s\"']*)");
    private static final Pattern INNERMOST_EXPRESSION = Pattern.compile("\\$\\{([^:{}]+)(?::([^{}]*))?}");
    private static final int MOST_NESTING = 10;

    private final Map<String, String> values = new HashMap<>();

    /** Adds values, which replace those added before. */
    SystemProperties with(Map<String, String> more) {
        values.putAll(more);
        return this;
    }

    /** Adds the -D options in some lines of a script or a configuration. */
    SystemProperties withOptionsIn(Stream<String> lines) {
        lines.filter(line -> !line.strip().startsWith("#"))
                .flatMap(line -> OPTION.matcher(line).results())
                .forEach(option -> values.put(option.group(1), option.group(2)));
        return this;
    }

    /** Tells whether a property whose name ends in this way has this value. */
    boolean has(String ending, String value) {
        return values.entrySet().stream()
                .anyMatch(each -> each.getKey().endsWith(ending)
                        && resolve(each.getValue()).equalsIgnoreCase(value));
    }

    /** Leaves an expression as it is if it has neither a value nor a default. */
    String resolve(String text) {
        String resolved = text;
        for (int depth = 0; depth < MOST_NESTING; depth++) {
            resolved = INNERMOST_EXPRESSION
                    .matcher(resolved)
                    .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(
                            found.group(1), Objects.requireNonNullElse(found.group(2), found.group()))));
        }
        return resolved;
    }

    static boolean isOpen(String resolved) {
        return resolved.contains("${");
    }
}
