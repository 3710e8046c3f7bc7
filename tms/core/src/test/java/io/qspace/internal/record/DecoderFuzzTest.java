package io.qspace.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.LogSurvey;
import io.qspace.testing.FormatFixture;
import io.qspace.testing.Fuzzer;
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

        String output = Fuzzer.run(directory, DecoderFuzzTarget.class, "io.qspace.**", samples, MAX_LENGTH, 50_000);

        assertThat(samples).hasSizeGreaterThan(20);
        assertThat(output).contains("Instrumented " + RecordCodec.class.getName());
    }
}
