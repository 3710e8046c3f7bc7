package io.qspace.internal.server;

import io.qspace.internal.server.tool.Text;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Says on standard error, every so often, that long work is going on. Short work says nothing. */
final class Progress implements AutoCloseable {
    static final Duration INTERVAL = Duration.ofSeconds(5);

    private final Timer timer = new Timer("qspace-progress", true);
    private final long startNanos = System.nanoTime();
    private volatile Supplier<String> status = () -> "";

    Progress(Consumer<String> report, Duration interval) {
        timer.schedule(
                new TimerTask() {
                    private String last = "";

                    @Override
                    public void run() {
                        String now = status.get();
                        if (!now.equals(last)) {
                            report.accept(now);
                        }
                        last = now;
                    }
                },
                interval.toMillis(),
                interval.toMillis());
    }

    /** Reports a count, for as long as it keeps changing. */
    void count(long done, String one, String several) {
        status = () -> Text.count(done, one, several) + " so far";
    }

    /** Reports the time spent on work that cannot be counted. */
    Progress timing(String activity) {
        status = () -> "Still " + activity + ", after "
                + Duration.ofNanos(System.nanoTime() - startNanos).toSeconds() + " seconds";
        return this;
    }

    @Override
    public void close() {
        timer.cancel();
    }
}
