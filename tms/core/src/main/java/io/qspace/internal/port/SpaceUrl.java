package io.qspace.internal.port;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a space is and how to use it: {@code qspace:LOCATION?option=value&option=value}. The location is taken as
 * written, so a path needs no escaping; option values may use {@code %XX}.
 */
public final class SpaceUrl {
    private static final String SCHEME = "qspace:";
    private static final String AUTO_CREATE = "autoCreate";
    private static final String CLIENT_ID = "clientId";
    private static final String MUST_EXIST = "mustExist";
    private static final String NAME = "name";
    private static final String TRANSACTION_TIMEOUT = "transactionTimeout";
    private static final List<String> OPTIONS = List.of(AUTO_CREATE, CLIENT_ID, MUST_EXIST, NAME, TRANSACTION_TIMEOUT);

    private final String text;
    private final String location;
    private final Map<String, String> options = new HashMap<>();

    private SpaceUrl(String text) {
        this.text = text;
        if (!text.startsWith(SCHEME)) {
            throw invalid("it does not start with qspace:; use qspace:file:DIR");
        }
        int query = text.indexOf('?');
        location = text.substring(SCHEME.length(), query < 0 ? text.length() : query);
        if (!location.matches("(?s)(file:|memory:|//).*\\S.*")) {
            throw invalid("it names no space; use qspace:file:DIR");
        }
        if (query >= 0) {
            for (String option : text.substring(query + 1).split("&", -1)) {
                readOption(option);
            }
        }
    }

    /** Checks the whole URL and touches nothing. */
    public static SpaceUrl parse(@Nullable String text) {
        if (text == null || text.isBlank()) {
            throw new QSpaceException(Reason.INVALID_URL, "The space's URL is missing; use qspace:file:DIR");
        }
        return new SpaceUrl(text.strip());
    }

    /** Returns this URL with an option added, unless it has that option already. */
    public SpaceUrl with(String option, String value) {
        String added = (text.contains("?") ? "&" : "?") + option + "=" + URLEncoder.encode(value, UTF_8);
        return options.containsKey(option) ? this : new SpaceUrl(text + added);
    }

    /** Returns what stands between the scheme and the options, such as {@code file:/var/queues}. */
    public String location() {
        return location;
    }

    /** Tells whether using an unknown queue creates it. */
    public boolean autoCreate() {
        return Boolean.parseBoolean(options.get(AUTO_CREATE));
    }

    /** Tells whether a directory with no space in it is an error. */
    public boolean mustExist() {
        return Boolean.parseBoolean(options.get(MUST_EXIST));
    }

    /** Returns the name that a new space gets and an existing one must have. */
    public Optional<String> name() {
        return Optional.ofNullable(options.get(NAME));
    }

    public Optional<String> clientId() {
        return Optional.ofNullable(options.get(CLIENT_ID));
    }

    /** Returns how long a branch may stay unprepared when its coordinator sets no limit. */
    public Duration transactionTimeout() {
        return Duration.ofSeconds(Long.parseLong(options.getOrDefault(TRANSACTION_TIMEOUT, "600")));
    }

    @Override
    public String toString() {
        return text;
    }

    private void readOption(String option) {
        if (option.isEmpty()) {
            return;
        }
        String[] parts = option.split("=", 2);
        String key = parts[0];
        if (!OPTIONS.contains(key)) {
            throw invalid("option '" + key + "' is unknown; the options are " + String.join(", ", OPTIONS));
        }
        String value = parts.length == 2 ? decode(key, parts[1]) : "";
        switch (key) {
            case AUTO_CREATE, MUST_EXIST -> expect(key, value, "(?i)true|false", "true or false");
            case TRANSACTION_TIMEOUT -> expect(key, value, "[1-9][0-9]{0,8}", "a positive number of seconds");
            case NAME -> expect(key, value, "[\\p{L}\\p{Nd}._%-]{1,127}", "1 to 127 letters, digits and . _ - %");
            default -> expect(key, value, "(?s).+", "a value");
        }
        if (options.put(key, value) != null) {
            throw invalid("option '" + key + "' is given twice; keep one");
        }
    }

    private void expect(String key, String value, String pattern, String expected) {
        if (!value.matches(pattern)) {
            throw invalid("option '%s' is '%s'; give %s".formatted(key, value, expected));
        }
    }

    private String decode(String key, String value) {
        try {
            return URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            throw invalid("option '" + key + "' has a % with no two hexadecimal digits after it; write % as %25");
        }
    }

    private QSpaceException invalid(String problem) {
        return new QSpaceException(Reason.INVALID_URL, "Cannot use URL '" + text + "': " + problem);
    }
}
