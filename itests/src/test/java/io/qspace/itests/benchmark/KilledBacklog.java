package io.qspace.itests.benchmark;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** The files of a provider that was killed with a million messages queued. Each restart gets a fresh copy. */
final class KilledBacklog implements AutoCloseable {
    private static final int MESSAGES = 1_000_000;

    private final String provider;
    private final Path original;
    private final Path copy;
    private boolean checked;

    KilledBacklog(String provider, Path run) throws IOException {
        this.provider = provider;
        original = run.resolve("backlog-" + provider);
        copy = run.resolve("restart-" + provider);
        try (Jvm killed = new Jvm(provider, original, "2g")) {
            killed.ask("startForBacklog");
            killed.ask("fill " + MESSAGES);
        }
    }

    /** Returns the seconds until the first receive, and the heap then retained. The first restart checks every message. */
    double[] restart() throws IOException {
        PathUtils.copyDirectory(original, copy);
        syncCopy();
        try (Jvm restarted = new Jvm(provider, copy, "2g")) {
            double[] figures = restarted.ask("restart " + MESSAGES);
            if (!checked) {
                restarted.ask("drain");
                checked = true;
            }
            return figures;
        } finally {
            PathUtils.deleteDirectory(copy);
        }
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(original);
    }

    /** Or the provider's first sync would wait for the whole copy. */
    private void syncCopy() throws IOException {
        try (Stream<Path> paths = Files.walk(copy)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
            }
        }
    }
}
