package io.qspace.internal.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.qspace.testing.Jvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Speaks HTTP by hand, since the JDK's client will not send a Host of the test's choice. Immutable. */
record Client(URI server, Map<String, String> headers) {
    record Answer(int status, String headers, String body) {
        String expect(int expected) {
            assertThat(status).as(body).isEqualTo(expected);
            return body;
        }

        JsonObject json() {
            return JsonParser.parseString(expect(200)).getAsJsonObject();
        }
    }

    /** Starts with the headers that the console's page sends. */
    Client(String url) {
        this(URI.create(url), Map.of("Host", URI.create(url).getAuthority(), Origins.MARK, "1"));
    }

    /** Waits until a run of the program has said where its console is. */
    static Client of(Jvm program) throws IOException {
        program.awaitOutput("/\n");
        return new Client(program.output().replaceFirst("(?s).*Console at (\\S+).*", "$1"));
    }

    Client with(String header, String value) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.put(header, value);
        return new Client(server, changed);
    }

    Client without(String header) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.remove(header);
        return new Client(server, changed);
    }

    Client signedIn(String user, String password) {
        Answer answer = post("/api/sign-in", "user=" + user + "&password=" + password);
        return with("Authorization", "Bearer " + answer.json().get("token").getAsString());
    }

    Client scrapingAs(String user, String password) {
        byte[] pair = (user + ":" + password).getBytes(UTF_8);
        return with("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
    }

    /** Returns the value of each series, by its name and labels. */
    Map<String, Double> metrics() {
        return get("/metrics")
                .expect(200)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.lastIndexOf(' ')).replace('"', '\''),
                        line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }

    Answer get(String path) {
        return send("GET", path, "");
    }

    Answer post(String path, String form) {
        return send("POST", path, form);
    }

    Answer send(String method, String path, String body) {
        StringBuilder request = new StringBuilder(method + " " + path + " HTTP/1.1\r\nConnection: close\r\n");
        headers.forEach((name, value) -> request.append(name + ": " + value + "\r\n"));
        request.append("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
        try (Socket socket = new Socket(server.getHost(), server.getPort())) {
            socket.getOutputStream().write(request.toString().getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
