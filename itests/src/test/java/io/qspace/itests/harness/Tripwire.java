package io.qspace.itests.harness;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Freezes one transaction at one of its SQL statements, by way of a {@link DatabaseRelay}. The server's thread then
 * waits for an answer that never comes, so a kill lands at exactly that point.
 */
public final class Tripwire {
    private final String statement;
    private final boolean executes;
    private final List<String> marks;
    private final CompletableFuture<Boolean> resumed = new CompletableFuture<>();
    private volatile boolean tripped;

    private Tripwire(String statement, boolean executes, String... marks) {
        this.statement = statement;
        this.executes = executes;
        this.marks = List.of(marks);
    }

    /** The database never sees the statement. The marks pick the transaction: an earlier statement has them all. */
    public static Tripwire before(String statement, String... marks) {
        return new Tripwire(statement, false, marks);
    }

    /** The database executes the statement, and the server never hears of it. */
    public static Tripwire after(String statement, String... marks) {
        return new Tripwire(statement, true, marks);
    }

    public void awaitTripped() {
        await("a transaction with " + marks + " to reach " + statement)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(2))
                .until(() -> tripped);
    }

    /** Lets a transaction that was frozen {@link #after} a statement have its answer. */
    public void resume() {
        resumed.complete(true);
    }

    void awaitResumed() {
        resumed.join();
    }

    boolean picks(String request) {
        return marks.stream().allMatch(request::contains);
    }

    boolean stopsAt(String request) {
        return request.contains(statement);
    }

    boolean executes() {
        return executes;
    }

    void trip() {
        tripped = true;
    }
}
