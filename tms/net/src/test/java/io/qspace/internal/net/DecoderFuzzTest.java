package io.qspace.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.record.Fields;
import io.qspace.internal.wire.Deframer;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.testing.Fuzzer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecoderFuzzTest {
    private static final String WATCHED =
            "io.qspace.internal.wire.**:io.qspace.internal.codec.**:io.qspace.internal.record.**:io.qspace.api.**"
                    + ":io.qspace.internal.repository.**";

    @Test
    void noStreamBreaksTheDecoder(@TempDir Path directory) throws Exception {
        List<byte[]> samples = IntStream.range(0, DecoderFuzzTarget.SAMPLES.size())
                .mapToObj(DecoderFuzzTest::streamOfSample)
                .toList();

        String output = Fuzzer.runBriefly(directory, DecoderFuzzTarget.class, WATCHED, samples, 1024, 20_000);

        assertThat(output)
                .contains("Instrumented " + Deframer.class.getName(), "Instrumented " + Fields.class.getName());
    }

    private static byte[] streamOfSample(int number) {
        DecoderFuzzTarget.Sample sample = DecoderFuzzTarget.SAMPLES.get(number);
        Frame frame = new Frame(Frame.CALL, 0, number, sample.encoder().apply(sample.value()));
        return ByteBuffer.allocate(Greeting.BYTES + Frame.HEADER_BYTES + frame.payload().length)
                .put(Greeting.OURS.toBytes())
                .put(frame.header())
                .put(frame.payload())
                .array();
    }
}
