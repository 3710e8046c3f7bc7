package io.qspace.itests.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;

/** A server's log, from some place in it to wherever it ends at the moment. */
public record ServerLog(Path file, int start) {
    private static final Pattern WARNING = Pattern.compile("\\b(WARN|WARNING|ERROR|SEVERE)\\b");

    public ServerLog fromNow() throws IOException {
        return new ServerLog(file, start + text().length());
    }

    public String text() throws IOException {
        return Files.exists(file) ? Files.readString(file, ISO_8859_1).substring(start) : "";
    }

    /** Returns the first line of each warning or error, which names its logger. */
    public List<String> warnings() throws IOException {
        return text().lines().filter(WARNING.asPredicate()).toList();
    }

    public void awaitText(String wanted) {
        await("'%s' in %s".formatted(wanted, file))
                .atMost(Duration.ofMinutes(2))
                .until(() -> text().contains(wanted));
    }
}
