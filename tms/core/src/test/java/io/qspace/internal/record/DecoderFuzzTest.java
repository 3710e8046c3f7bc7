package io.qspace.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.LogSurvey;
import io.qspace.testing.ChildJvm;
import io.qspace.testing.FormatFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecoderFuzzTest {
    private static final int MAX_LENGTH = 2048;

    @TempDir
    Path directory;

    @Test
    void noInputBreaksTheDecoders() throws Exception {
        Path corpus = Files.createDirectory(directory.resolve("corpus"));
        List<byte[]> samples = new ArrayList<>();
        LogSurvey survey = new LogSurvey(new LocalDisk(FormatFixture.unpack(1, directory.resolve("space"))));
        survey.scan(
                survey.space().orElseThrow(),
                survey.start(),
                Long.MAX_VALUE,
                (position, record) -> samples.add(record),
                gap -> {});
        survey.scanCheckpoint(samples::add);
        samples.removeIf(sample -> sample.length > MAX_LENGTH);
        for (int i = 0; i < samples.size(); i++) {
            Files.write(corpus.resolve("sample" + i), samples.get(i));
        }
        long runs = Long.getLong("fuzz.runs", 50_000);

        String output = ChildJvm.run(
                directory,
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + DecoderFuzzTarget.class.getName(),
                "--instrumentation_includes=io.qspace.**",
                "-seed=" + Long.getLong("fuzz.seed", 1),
                "-runs=" + runs,
                "-max_len=" + MAX_LENGTH,
                corpus.toString());

        assertThat(samples).hasSizeGreaterThan(20);
        assertThat(output).contains("Instrumented " + RecordCodec.class.getName(), "Done " + runs + " runs");
    }
}
