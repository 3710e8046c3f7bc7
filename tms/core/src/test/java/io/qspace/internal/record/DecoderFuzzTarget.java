package io.qspace.internal.record;

import io.qspace.api.QSpaceException;
import io.qspace.internal.state.CheckpointFormat;
import java.util.Arrays;
import java.util.function.Function;

/** For Jazzer: any bytes either are refused as malformed, or decode to something that survives a round trip. */
public final class DecoderFuzzTarget {
    private DecoderFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        check(input, RecordCodec::decode, RecordCodec::encode);
        check(input, MessageCodec::decodeMessage, message -> MessageCodec.encode(1, message));
        check(input, MessageCodec::decodeNote, note -> MessageCodec.encode(1, note));
        try {
            CheckpointFormat.headerIn(input).ifPresent(header -> {});
            CheckpointFormat.recordsIn(input).forEach(RecordCodec::encode);
        } catch (IllegalArgumentException | QSpaceException malformed) {
            // Recovery reports these as damage.
        }
    }

    private static <T> void check(byte[] input, Function<Fields, T> decoder, Function<T, byte[]> encoder) {
        T decoded;
        try {
            decoded = decoder.apply(Fields.of(input));
        } catch (IllegalArgumentException | QSpaceException malformed) {
            return;
        }
        byte[] encoded = encoder.apply(decoded);
        if (!Arrays.equals(encoded, encoder.apply(decoder.apply(Fields.of(encoded))))) {
            throw new AssertionError("A round trip changes " + decoded);
        }
    }
}
