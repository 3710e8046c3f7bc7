package io.qspace.internal.server.web;

import static io.qspace.internal.server.web.Site.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium from the PATH, driven by the W3C WebDriver protocol. Nothing is fetched, and no name resolves. */
final class Browser implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("started successfully on port (\\d+)\\.");
    private static final String ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
    private static final List<String> FLAGS = List.of(
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--disable-dev-shm-usage",
            "--no-first-run",
            "--no-pings",
            "--no-proxy-server",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-features=AutofillServerCommunication,OptimizationHints,Translate",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--hide-scrollbars",
            "--window-size=1320,1100");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Process driver;
    private String address = "";

    /** What the driver answers when a page is not as a step expects, perhaps not yet. */
    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Failure(String message) {
            super(message);
        }
    }

    /** Skips the calling test if there is no browser. */
    Browser(Path scratch) throws IOException {
        Optional<Path> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
        Optional<Path> chromedriver = onPath("chromedriver");
        if (chromium.isEmpty() || chromedriver.isEmpty()) {
            System.err.println("The console is not tested in a browser: put chromium and chromedriver on the PATH");
        }
        assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "chromium and chromedriver are not on the PATH");
        Path log = scratch.resolve("chromedriver.log");
        driver = new ProcessBuilder(chromedriver.orElseThrow().toString(), "--port=0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            Matcher port = soon().until(() -> PORT.matcher(Files.readString(log)), Matcher::find);
            address = "http://127.0.0.1:" + port.group(1) + "/session";
            JsonElement session = post("", capabilities(chromium.orElseThrow(), scratch.resolve("profile")));
            address += "/" + session.getAsJsonObject().get("sessionId").getAsString();
        } catch (RuntimeException e) {
            endProcesses();
            throw e;
        }
    }

    void open(String url) {
        post("/url", Map.of("url", url));
    }

    /** Clicks the first link or button with this text inside what an XPath finds, once there is one. */
    void click(String within, String text) {
        act(within + "//*[self::a or self::button][starts-with(normalize-space(), '" + text + "')]", "click", Map.of());
    }

    void click(String text) {
        click("", text);
    }

    void type(String field, String text) {
        String input = "//input[@name='" + field + "']";
        act(input, "clear", Map.of());
        act(input, "value", Map.of("text", text));
    }

    /** Waits until what a CSS selector finds shows all of these. */
    void awaitText(String selector, String... texts) {
        soon().untilAsserted(() -> assertThat(text(selector)).contains(texts));
    }

    String text(String selector) {
        return run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent).join('\\n')", selector)
                .getAsString();
    }

    JsonElement run(String script, Object... arguments) {
        return post("/execute/sync", Map.of("script", script, "args", arguments));
    }

    /** Returns what pages have logged as errors since the last call: failed requests, exceptions and blocked content. */
    List<String> errors() {
        return post("/se/log", Map.of("type", "browser")).getAsJsonArray().asList().stream()
                .map(entry -> entry.getAsJsonObject().get("message").getAsString())
                .toList();
    }

    void photograph(Path file) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(
                file, Base64.getDecoder().decode(send("GET", "/screenshot", "").getAsString()));
    }

    JsonElement post(String path, Object body) {
        return send("POST", path, new Gson().toJson(body));
    }

    @Override
    public void close() {
        try {
            send("DELETE", "", "");
        } finally {
            endProcesses();
        }
    }

    private void act(String xpath, String action, Object body) {
        soon().ignoreException(Failure.class).untilAsserted(() -> {
            JsonElement found = post("/element", Map.of("using", "xpath", "value", xpath));
            post("/element/" + found.getAsJsonObject().get(ELEMENT).getAsString() + "/" + action, body);
        });
    }

    private JsonElement send(String method, String path, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(address + path))
                .method(method, BodyPublishers.ofString(body))
                .timeout(Duration.ofMinutes(2))
                .build();
        try {
            HttpResponse<String> answer = http.send(request, BodyHandlers.ofString());
            JsonElement value =
                    JsonParser.parseString(answer.body()).getAsJsonObject().get("value");
            if (answer.statusCode() != 200) {
                throw new Failure(value.getAsJsonObject().get("message").getAsString());
            }
            return value;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private void endProcesses() {
        driver.descendants().forEach(ProcessHandle::destroyForcibly);
        driver.destroyForcibly().onExit().join();
    }

    private static Object capabilities(Path chromium, Path profile) {
        List<String> flags = new ArrayList<>(FLAGS);
        flags.add("--user-data-dir=" + profile);
        if (System.getProperty("user.name").equals("root")) {
            // Chromium does not start as root otherwise.
            flags.add("--no-sandbox");
        }
        Map<String, Boolean> preferences =
                Map.of("credentials_enable_service", false, "profile.password_manager_leak_detection", false);
        Map<String, Object> wanted = Map.of(
                "goog:chromeOptions", Map.of("binary", chromium.toString(), "args", flags, "prefs", preferences),
                "goog:loggingPrefs", Map.of("browser", "SEVERE"));
        return Map.of("capabilities", Map.of("alwaysMatch", wanted));
    }

    private static Optional<Path> onPath(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
