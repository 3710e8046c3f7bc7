package io.qspace.internal.server.web;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** One request, and the way to answer it. */
final class Exchange {
    static final String TEXT = "text/plain; charset=utf-8";

    private static final int LONGEST_BODY_BYTES = 128 * 1024;

    /** With Trusted Types and no policy, the browser itself refuses to read any string as markup. */
    private static final Map<String, String> SAFETY_HEADERS = Map.of(
            "Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
                    + "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
                    + "require-trusted-types-for 'script'; trusted-types 'none'",
            "X-Content-Type-Options",
            "nosniff",
            "Cross-Origin-Resource-Policy",
            "same-origin",
            "Referrer-Policy",
            "same-origin",
            "Cache-Control",
            "no-store");

    private final HttpExchange http;

    /** A request's arguments. */
    record Form(Map<String, String> values) {
        /** An empty value counts as none. */
        Optional<String> optional(String name) {
            return Optional.ofNullable(values.get(name)).filter(value -> !value.isEmpty());
        }

        String required(String name) {
            return optional(name)
                    .orElseThrow(() -> new Rebuff(HTTP_BAD_REQUEST, "The request has no " + name + "; give one"));
        }
    }

    Exchange(HttpExchange http) {
        this.http = http;
    }

    boolean isRead() {
        return method().equals("GET") || method().equals("HEAD");
    }

    String method() {
        return http.getRequestMethod();
    }

    String path() {
        return Objects.requireNonNullElse(http.getRequestURI().getRawPath(), "");
    }

    InetAddress client() {
        return http.getRemoteAddress().getAddress();
    }

    Optional<String> header(String name) {
        List<String> values = http.getRequestHeaders().getOrDefault(name, List.of());
        if (values.size() > 1) {
            throw new Rebuff(HTTP_BAD_REQUEST, "The request has several " + name + " headers; send one");
        }
        return values.stream().findFirst();
    }

    /** Returns what follows this scheme in the Authorization header. */
    Optional<String> credentials(String scheme) {
        String prefix = scheme + " ";
        return header("Authorization")
                .filter(value -> value.regionMatches(true, 0, prefix, 0, prefix.length()))
                .map(value -> value.substring(prefix.length()).strip());
    }

    /** Reads the query of a read, or the body of any other request. */
    Form form() throws IOException {
        String encoded = isRead() ? Objects.toString(http.getRequestURI().getRawQuery(), "") : body();
        Map<String, String> values = new HashMap<>();
        try {
            for (String pair : encoded.split("&", -1)) {
                String[] parts = pair.split("=", 2);
                values.put(
                        URLDecoder.decode(parts[0], UTF_8),
                        parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
            }
        } catch (IllegalArgumentException e) {
            throw new Rebuff(HTTP_BAD_REQUEST, "The request's arguments have a broken escape; write % as %25");
        }
        return new Form(values);
    }

    void addHeader(String name, String value) {
        http.getResponseHeaders().set(name, value);
    }

    void answer(int status, String type, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        SAFETY_HEADERS.forEach(this::addHeader);
        addHeader("Content-Type", type);
        boolean headersOnly = method().equals("HEAD");
        http.sendResponseHeaders(status, headersOnly ? -1 : body.length);
        if (!headersOnly) {
            http.getResponseBody().write(body);
        }
    }

    private String body() throws IOException {
        byte[] bytes = http.getRequestBody().readNBytes(LONGEST_BODY_BYTES + 1);
        if (bytes.length > LONGEST_BODY_BYTES) {
            throw new Rebuff(HTTP_ENTITY_TOO_LARGE, "The request is over " + LONGEST_BODY_BYTES + " bytes; shorten it");
        }
        return new String(bytes, UTF_8);
    }
}
