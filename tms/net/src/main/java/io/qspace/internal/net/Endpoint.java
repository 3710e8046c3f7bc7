package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host's name or address, and a TCP port. The name is looked up at each use, so a host may move. */
public record Endpoint(String host, int port) {
    public static final String LOOPBACK = "127.0.0.1";

    /** The port of a connection name or a listener that gives none, as in IBM MQ. */
    public static final int DEFAULT_PORT = 1414;

    private static final Pattern IN_URL = Pattern.compile("(?:\\[([\\w:.%]+)]|([\\w.-]+)):(\\d{1,5})");
    private static final Pattern IN_CONNECTION_NAME = Pattern.compile("([\\w:.%-]+)\\s*(?:\\(\\s*(\\d{1,5})\\s*\\))?");

    public Endpoint {
        if (port < 0 || port > 65_535) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "Port " + port + " is out of range; give 0 to 65535");
        }
    }

    /** Parses {@code host:port}, with an IPv6 address in square brackets. */
    public static Endpoint parse(String text) {
        Matcher parts = match(IN_URL, text, "HOST:PORT");
        return new Endpoint(parts.group(parts.group(1) != null ? 1 : 2), Integer.parseInt(parts.group(3)));
    }

    /** Parses a channel's CONNAME: {@code host(port),host(port)}. */
    public static List<Endpoint> ofConnectionName(String text) {
        return Arrays.stream(text.split(",", -1))
                .map(each -> match(IN_CONNECTION_NAME, each, "HOST(PORT)"))
                .map(parts -> new Endpoint(
                        parts.group(1), parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2))))
                .toList();
    }

    public String toConnectionName() {
        return host + "(" + port + ")";
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    InetSocketAddress resolve() {
        return new InetSocketAddress(host, port);
    }

    private static Matcher match(Pattern form, String text, String expected) {
        Matcher parts = form.matcher(text.strip());
        if (!parts.matches()) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT, "'%s' is not an address; write it as %s".formatted(text, expected));
        }
        return parts;
    }
}
