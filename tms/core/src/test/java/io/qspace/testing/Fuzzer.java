package io.qspace.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs Jazzer from a fixed seed. The system properties {@code fuzz.seed} and {@code fuzz.runs} make it look further. */
public final class Fuzzer {
    private Fuzzer() {}

    /** Explores the classes that fit the pattern {@code watched}, fails on any finding, and returns the output. */
    public static String run(
            Path directory, Class<?> target, String watched, List<byte[]> samples, int maxLength, long usualRuns)
            throws IOException, InterruptedException {
        Path corpus = Files.createDirectory(directory.resolve("corpus"));
        for (int i = 0; i < samples.size(); i++) {
            Files.write(corpus.resolve("sample" + i), samples.get(i));
        }
        long runs = Long.getLong("fuzz.runs", usualRuns);
        String output = ChildJvm.run(
                directory,
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--instrumentation_includes=" + watched,
                "-seed=" + Long.getLong("fuzz.seed", 1),
                "-runs=" + runs,
                "-max_len=" + maxLength,
                corpus.toString());
        assertThat(output).contains("Done " + runs + " runs");
        return output;
    }
}
