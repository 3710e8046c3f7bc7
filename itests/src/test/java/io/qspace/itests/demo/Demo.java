package io.qspace.itests.demo;

import io.qspace.itests.harness.Build;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** What {@code mvn -q -Pdemo verify} runs. */
public final class Demo {
    private static final int TRANSFERS = 1_200;
    private static final int PROBLEMS_SHOWN = 20;

    private Demo() {}

    public static void main(String[] args) throws Exception {
        long start = System.nanoTime();
        Path run = Build.freshRun("demo");
        System.out.println("QSpace demo: a bank on WildFly and PostgreSQL, killed twice. Logs: " + run);
        Account account = CrashStory.tell(run, TRANSFERS, step -> {
            long seconds = Duration.ofNanos(System.nanoTime() - start).toSeconds();
            System.out.printf("%4d s  %s%n", seconds, step);
        });

        System.out.printf("%n%s%n", account.table());
        List<String> problems = account.problems();
        if (!problems.isEmpty()) {
            System.out.println("FAILED, with " + problems.size() + " problems:");
            problems.stream().limit(PROBLEMS_SHOWN).forEach(System.out::println);
            System.exit(1);
        }
        System.out.println("The books balance: every transfer happened exactly once, and nothing is in doubt.");
    }
}
