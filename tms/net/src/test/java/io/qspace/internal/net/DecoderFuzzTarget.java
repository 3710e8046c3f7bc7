package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.wire.Deframer;
import io.qspace.internal.wire.Frame;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;

/**
 * Whatever bytes come, they are refused as malformed or give a value that can be sent on unchanged. A result's call
 * number chooses the type that it is read as.
 */
public final class DecoderFuzzTarget {
    static final List<Call<?>> CALLS = VocabularyTest.everyCall().toList();

    private DecoderFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] stream) {
        Deframer deframer = new Deframer(Frame.MAX_PAYLOAD, greeting -> {}, DecoderFuzzTarget::decode);
        try {
            int half = stream.length / 2;
            deframer.feed(ByteBuffer.wrap(stream, 0, half));
            deframer.feed(ByteBuffer.wrap(stream, half, stream.length - half));
        } catch (IllegalArgumentException | QSpaceException | ArithmeticException | DateTimeException malformed) {
            // The connection would be dropped.
        }
    }

    private static void decode(Frame frame) {
        Codec<Object> codec = Codecs.of(
                switch (frame.type()) {
                    case Frame.CALL -> Call.class;
                    case Frame.RESULT ->
                        CALLS.get(Math.floorMod(frame.call(), CALLS.size())).resultType();
                    default -> Refusal.class;
                });
        Object value = codec.decode(frame.payload());
        try {
            byte[] sent = codec.encode(value);
            if (!Arrays.equals(sent, codec.encode(codec.decode(sent)))) {
                throw new AssertionError(value + " changes on the way");
            }
        } catch (RuntimeException e) {
            throw new AssertionError(value + " was accepted, and cannot be sent on", e);
        }
    }
}
