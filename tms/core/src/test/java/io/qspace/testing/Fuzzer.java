package io.qspace.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs Jazzer from a fixed seed. The system properties {@code fuzz.seed} and {@code fuzz.runs} make it look further. */
public final class Fuzzer {
    private static final String JAZZER = "com.code_intelligence.jazzer.Jazzer";
    private static final String SANITIZERS = "com.code_intelligence.jazzer.sanitizers.";

    /** These take longer than a short run itself, mostly to rewrite the JDK's classes. */
    private static final String SLOW_SANITIZERS = Stream.of(
                    "FilePathTraversal",
                    "RegexInjection",
                    "RegexRoadblocks",
                    "ServerSideRequestForgery",
                    "UnsafeSanitizer",
                    "XmlParserSsrfGuidance")
            .collect(joining(":" + SANITIZERS, SANITIZERS, ""));

    private Fuzzer() {}

    /** Explores the classes that fit the pattern {@code watched}, fails on any finding, and returns the output. */
    public static String run(
            Path directory, Class<?> target, String watched, List<byte[]> samples, int maxLength, long usualRuns)
            throws IOException, InterruptedException {
        return run(directory, target, watched, samples, maxLength, usualRuns, List.of(JAZZER));
    }

    /** Does the same in a JVM that starts fast, and without the slow sanitizers, unless {@code fuzz.runs} is set. */
    public static String runBriefly(
            Path directory, Class<?> target, String watched, List<byte[]> samples, int maxLength, long usualRuns)
            throws IOException, InterruptedException {
        List<String> start = System.getProperty("fuzz.runs") == null
                ? List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", JAZZER, "--disabled_hooks=" + SLOW_SANITIZERS)
                : List.of(JAZZER);
        return run(directory, target, watched, samples, maxLength, usualRuns, start);
    }

    private static String run(
            Path directory,
            Class<?> target,
            String watched,
            List<byte[]> samples,
            int maxLength,
            long usualRuns,
            List<String> start)
            throws IOException, InterruptedException {
        Path corpus = Files.createDirectory(directory.resolve("corpus"));
        for (int i = 0; i < samples.size(); i++) {
            Files.write(corpus.resolve("sample" + i), samples.get(i));
        }
        long runs = Long.getLong("fuzz.runs", usualRuns);
        Stream<String> options = Stream.of(
                "--target_class=" + target.getName(),
                "--instrumentation_includes=" + watched,
                "-seed=" + Long.getLong("fuzz.seed", 1),
                "-runs=" + runs,
                "-max_len=" + maxLength,
                corpus.toString());
        String output =
                ChildJvm.run(directory, Stream.concat(start.stream(), options).toArray(String[]::new));
        assertThat(output).contains("Done " + runs + " runs");
        return output;
    }
}
