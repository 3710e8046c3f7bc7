package io.qspace.itests.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Confirms with strace that a provider syncs for every send, prepare, commit and acknowledgement. */
record SyncCount(String provider, Path run) {
    private static final int OPERATIONS = 1000;

    String describe() throws Exception {
        long idle = syncsOf("send 1 1");
        return "%s made %s sync calls for each send, %s for each XA move, and %s for each round trip."
                .formatted(
                        provider, each("send 1 ", 1, idle), each("xaMove 1 ", 2, idle), each("roundTrips ", 4, idle));
    }

    private String each(String command, int least, long idle) throws Exception {
        double syncs = (syncsOf(command + OPERATIONS) - idle) / (double) OPERATIONS;
        if (syncs < 0.99 * least) {
            throw new IllegalStateException(provider + " made only " + syncs + " syncs for each " + command);
        }
        return Result.format(syncs);
    }

    private long syncsOf(String command) throws Exception {
        Path directory = Files.createTempDirectory(run, "syncs");
        Path trace = directory.resolve("trace");
        try (Jvm jvm = new Jvm(
                provider,
                directory.resolve("data"),
                "2g",
                "strace",
                "-f",
                "--seccomp-bpf",
                "-e",
                "trace=fsync,fdatasync,msync",
                "-o",
                trace.toString())) {
            jvm.ask("start");
            jvm.ask(command);
            jvm.finish();
            return Files.readAllLines(trace).stream()
                    .filter(line -> line.contains("sync("))
                    .count();
        } finally {
            PathUtils.deleteDirectory(directory);
        }
    }
}
