package io.qspace.internal.net;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.codec.Codecs;
import io.qspace.internal.record.Fields;
import io.qspace.internal.wire.Deframer;
import io.qspace.internal.wire.Frame;
import io.qspace.internal.wire.Greeting;
import io.qspace.testing.Fuzzer;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecoderFuzzTest {
    private static final String WATCHED =
            "io.qspace.internal.wire.**:io.qspace.internal.codec.**:io.qspace.internal.record.**:io.qspace.api.**";

    @Test
    void noStreamBreaksTheDecoder(@TempDir Path directory) throws Exception {
        List<byte[]> samples = new ArrayList<>();
        for (int number = 0; number < DecoderFuzzTarget.CALLS.size(); number++) {
            Call<?> call = DecoderFuzzTarget.CALLS.get(number);
            samples.add(stream(Frame.CALL, number, Call.class, call));
            samples.add(stream(Frame.RESULT, number, call.resultType(), VocabularyTest.sample(call.resultType())));
        }
        samples.add(stream(Frame.REFUSAL, 0, Refusal.class, VocabularyTest.sample(Refusal.class)));

        String output = Fuzzer.runBriefly(directory, DecoderFuzzTarget.class, WATCHED, samples, 1024, 20_000);

        assertThat(output)
                .contains("Instrumented " + Deframer.class.getName(), "Instrumented " + Fields.class.getName());
    }

    private static byte[] stream(byte type, int number, Type form, Object value) {
        Frame frame = new Frame(type, number, Codecs.of(form).encode(value));
        return ByteBuffer.allocate(Greeting.BYTES + Frame.HEADER_BYTES + frame.payload().length)
                .put(Greeting.OURS.toBytes())
                .put(frame.header())
                .put(frame.payload())
                .array();
    }
}
