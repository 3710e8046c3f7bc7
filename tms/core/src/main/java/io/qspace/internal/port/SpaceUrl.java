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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    private static final String USER = "user";
    private static final String PASSWORD = "password";
    private static final String CHANNEL = "channel";
    private static final String HEARTBEAT = "heartbeat";
    private static final String CONNECT_TIMEOUT = "connectTimeout";
    private static final String SESSIONS_PER_CONNECTION = "sessionsPerConnection";
    private static final List<String> OPTIONS = Stream.concat(
                    TlsOptions.NAMES.stream(),
                    Stream.of(
                            AUTO_CREATE,
                            CHANNEL,
                            CLIENT_ID,
                            CONNECT_TIMEOUT,
                            HEARTBEAT,
                            MUST_EXIST,
                            NAME,
                            PASSWORD,
                            SESSIONS_PER_CONNECTION,
                            TRANSACTION_TIMEOUT,
                            USER))
            .sorted()
            .toList();

    private static final String REMOTE = "//";
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[[\\w:.%]+]|[\\w.-]+):([1-9]\\d{0,4})");
    private static final String SECONDS = "\\d{1,6}(\\.\\d)?";

    private final String text;
    private final String location;
    private final Map<String, String> options = new HashMap<>();
    private final TlsOptions tls;

    private SpaceUrl(String text) {
        this.text = text;
        if (!text.startsWith(SCHEME)) {
            throw invalid("it does not start with qspace:; use qspace:file:DIR");
        }
        int query = text.indexOf('?');
        location = text.substring(SCHEME.length(), query < 0 ? text.length() : query);
        if (!location.matches("(?s)(file:|memory:|channels:|//).*\\S.*")) {
            throw invalid("it names no space; use qspace:file:DIR");
        }
        if (isRemote()) {
            addresses().forEach(this::checkAddress);
        }
        if (query >= 0) {
            for (String option : text.substring(query + 1).split("&", -1)) {
                readOption(option);
            }
        }
        try {
            tls = TlsOptions.in(options);
        } catch (IllegalArgumentException e) {
            throw invalid(String.valueOf(e.getMessage()));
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
        String added = (text.contains("?") ? "&" : "?") + option + "="
                + URLEncoder.encode(value, UTF_8).replace("+", "%20");
        return options.containsKey(option) ? this : new SpaceUrl(text + added);
    }

    /** Returns this URL with other credentials, unless the user is null or blank. */
    public SpaceUrl as(@Nullable String user, @Nullable String password) {
        if (user == null || user.isBlank()) {
            return this;
        }
        SpaceUrl named = anonymous().with(USER, user);
        return password == null || password.isEmpty() ? named : named.with(PASSWORD, password);
    }

    /** Returns this URL with no user and no password. */
    public SpaceUrl anonymous() {
        if (user().isEmpty() && password().isEmpty()) {
            return this;
        }
        String kept = Stream.of(text.substring(text.indexOf('?') + 1).split("&", -1))
                .filter(option -> !option.startsWith(USER + "=") && !option.startsWith(PASSWORD + "="))
                .collect(Collectors.joining("&"));
        return new SpaceUrl(SCHEME + location + (kept.isEmpty() ? "" : "?" + kept));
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

    /** Tells whether the space is on a server. */
    public boolean isRemote() {
        return location.startsWith(REMOTE);
    }

    /** Returns a remote space's addresses, each as {@code host:port}. */
    public List<String> addresses() {
        return List.of(
                location.substring(REMOTE.length()).replaceFirst("/$", "").split(",", -1));
    }

    public Optional<String> user() {
        return Optional.ofNullable(options.get(USER));
    }

    public Optional<String> password() {
        return Optional.ofNullable(options.get(PASSWORD));
    }

    /** Returns who connects. A user with no password offers an empty one, or an embedded space would not check it. */
    public Caller caller() {
        return new Caller(
                user().orElseGet(() -> Caller.ofThisProcess().user()),
                password().or(() -> user().map(any -> "")),
                Optional.empty());
    }

    /** Returns all that decides whom a session runs as, but the password. It is empty if the URL leaves that open. */
    public String visitor() {
        return Stream.of(
                        user().map(name -> "user " + name),
                        channel().map(name -> "channel " + name),
                        tls.keys().map(path -> "keys " + path))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", "));
    }

    /** Returns the name of the server-connection channel. */
    public Optional<String> channel() {
        return Optional.ofNullable(options.get(CHANNEL));
    }

    public Optional<Duration> heartbeat() {
        return seconds(HEARTBEAT);
    }

    /** Returns how long a new connection keeps trying the addresses. */
    public Optional<Duration> connectTimeout() {
        return seconds(CONNECT_TIMEOUT);
    }

    /** Returns how many sessions may share a TCP connection. */
    public Optional<Integer> sessionsPerConnection() {
        return Optional.ofNullable(options.get(SESSIONS_PER_CONNECTION)).map(Integer::valueOf);
    }

    public TlsOptions tls() {
        return tls;
    }

    /** Returns the URL as it was given, with any password, so not for a log or an error. */
    public String text() {
        return text;
    }

    /** Returns the URL with its password masked. */
    @Override
    public String toString() {
        return text.replaceFirst("(?<=[?&]password=)[^&]*", UrlSecrets.MASK);
    }

    private Optional<Duration> seconds(String option) {
        return Optional.ofNullable(options.get(option)).map(value -> Duration.parse("PT" + value + "S"));
    }

    private void checkAddress(String address) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches() || Integer.parseInt(parts.group(1)) > 65_535) {
            throw invalid("it has a malformed address; use qspace://HOST:PORT,HOST:PORT?user=NAME");
        }
    }

    private void readOption(String option) {
        if (option.isEmpty()) {
            return;
        }
        String[] parts = option.split("=", 2);
        String key = parts[0];
        if (!OPTIONS.contains(key)) {
            // It may be the rest of a password that has an & in it.
            String which = options.containsKey(PASSWORD) ? "an option after the password" : "option '" + key + "'";
            throw invalid(which + " is unknown; the options are " + String.join(", ", OPTIONS));
        }
        String value = parts.length == 2 ? decode(key, parts[1]) : "";
        switch (key) {
            case AUTO_CREATE, MUST_EXIST -> expect(key, value, "(?i)true|false", "true or false");
            case TRANSACTION_TIMEOUT -> expect(key, value, "[1-9][0-9]{0,8}", "a positive number of seconds");
            case SESSIONS_PER_CONNECTION -> expect(key, value, "[1-9][0-9]{0,2}", "a number from 1 to 999");
            case NAME -> expect(key, value, "[\\p{L}\\p{Nd}._%-]{1,127}", "1 to 127 letters, digits and . _ - %");
            case HEARTBEAT, CONNECT_TIMEOUT -> expect(key, value, SECONDS, "seconds, such as 10 or 0.5");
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
        return new QSpaceException(
                Reason.INVALID_URL, "Cannot use URL '" + UrlSecrets.maskedIn(text, OPTIONS) + "': " + problem);
    }
}
