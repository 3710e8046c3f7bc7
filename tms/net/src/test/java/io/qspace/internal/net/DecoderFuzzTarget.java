package io.qspace.internal.net;

import io.qspace.api.QSpaceException;
import io.qspace.internal.channel.Answer;
import io.qspace.internal.channel.ChannelCall;
import io.qspace.internal.channel.Request;
import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.repository.Offer;
import io.qspace.internal.repository.Profile;
import io.qspace.internal.wire.Deframer;
import io.qspace.internal.wire.Frame;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Whatever bytes come, they are refused as malformed or give a value that can be sent on unchanged. A frame's call number
 * chooses the form that its payload is read as.
 */
public final class DecoderFuzzTarget {
    /** A value of each form that a client, a channel or a cluster puts on the wire. */
    static final List<Sample> SAMPLES = Stream.of(
                    VocabularyTest.everyCall()
                            .flatMap(call -> Stream.of(Sample.of(Call.class, call), Sample.of(call.resultType()))),
                    Stream.of(ChannelCall.class, Request.class, Answer.class).flatMap(Sample::ofEachKind),
                    Stream.of(Sample.of(ChannelCall.Welcome.class), Sample.of(Refusal.class), Sample.ofBulletin()))
            .flatMap(samples -> samples)
            .toList();

    record Sample(Object value, Function<Object, byte[]> encoder, Function<byte[], Object> decoder) {
        static Sample of(Type form) {
            return of(form, VocabularyTest.sample(form));
        }

        static Sample of(Type form, Object value) {
            Codec<Object> codec = Codecs.of(form);
            return new Sample(value, codec::encode, codec::decode);
        }

        static Stream<Sample> ofEachKind(Class<?> family) {
            return Codecs.kindsOf(family).stream().map(kind -> of(family, VocabularyTest.sample(kind)));
        }

        static Sample ofBulletin() {
            Offer offer = new Offer(
                    true,
                    false,
                    List.of(new Definition(ObjectKind.CHANNEL, "TO.A", Map.of("CONNAME", "a(1414)", "CLWLWGHT", "7"))),
                    List.of(new Definition(ObjectKind.LOCAL_QUEUE, "Q", Map.of("DEFBIND", "OPEN"))));
            SpaceIdentity owner = new SpaceIdentity("A", new UUID(1, 2), new UUID(3, 4));
            return new Sample(
                    new Bulletin("C", "A", new Profile(owner, 1, 2, false, offer, Set.of("WANTED")), Set.of("Q")),
                    bulletin -> ((Bulletin) bulletin).encode(),
                    Bulletin::decode);
        }
    }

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
        Sample form = SAMPLES.get(Math.floorMod(frame.call(), SAMPLES.size()));
        Object value = form.decoder().apply(frame.payload());
        try {
            byte[] sent = form.encoder().apply(value);
            if (!Arrays.equals(sent, form.decoder().andThen(form.encoder()).apply(sent))) {
                throw new AssertionError(value + " changes on the way");
            }
        } catch (RuntimeException e) {
            throw new AssertionError(value + " was accepted, and cannot be sent on", e);
        }
    }
}
