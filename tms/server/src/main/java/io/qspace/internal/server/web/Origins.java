package io.qspace.internal.server.web;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps other sites' pages out. One whose name has been pointed at this machine still sends that name as its Host, and
 * any other cannot add a header to a request without a leave that this server never gives.
 */
final class Origins {
    /** The page sends this with each call. */
    static final String MARK = "X-QSpace-Console";

    private static final Pattern AUTHORITY = Pattern.compile("(\\[[0-9a-f:.]+]|[a-z0-9._-]+)(:\\d{1,5})?");
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[.*]");

    private final Set<String> names;
    private final Set<String> publicNames;
    private final boolean onLoopback;

    Origins(WebSettings settings, boolean onLoopback) {
        this.onLoopback = onLoopback;
        publicNames = settings.hostNames().stream().map(Origins::lower).collect(Collectors.toSet());
        names = Stream.concat(
                        publicNames.stream(),
                        Stream.of(lower(settings.endpoint().host())))
                .collect(Collectors.toSet());
    }

    /** The port is not compared, so that a tunnel may have another. */
    void requireOwnHost(Exchange request) {
        String host = hostIn(request.header("Host").orElse(""));
        boolean own = names.contains(host)
                || LOOPBACK.matcher(host).matches()
                || (!onLoopback && ADDRESS.matcher(host).matches());
        if (!own) {
            throw new Rebuff(
                    Rebuff.MISDIRECTED,
                    "This server does not go by the name in the Host header; use its address, or add --http-host NAME");
        }
    }

    void requireOwnPage(Exchange request) {
        boolean own = request.header(MARK).isPresent()
                && request.header("Sec-Fetch-Site").orElse("same-origin").equals("same-origin")
                && request.header("Origin").stream().allMatch(origin -> isOwn(origin, request));
        if (!own) {
            throw new Rebuff(HTTP_FORBIDDEN, "Only the console's own page may make this request; open it at /");
        }
    }

    /** A proxy may have replaced the Host. */
    private boolean isOwn(String origin, Exchange request) {
        String authority = origin.replaceFirst("^https?://", "");
        return request.header("Host").filter(authority::equalsIgnoreCase).isPresent()
                || publicNames.contains(hostIn(authority));
    }

    /** Returns what can be no host's name if the text is malformed. */
    private static String hostIn(String authority) {
        Matcher parts = AUTHORITY.matcher(lower(authority));
        return parts.matches() ? parts.group(1) : "/";
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
