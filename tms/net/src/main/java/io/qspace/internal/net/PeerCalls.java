package io.qspace.internal.net;

import io.qspace.internal.codec.Codec;
import io.qspace.internal.codec.Codecs;
import java.util.Arrays;
import java.util.stream.Stream;

/** Finds the codecs of a {@link PeerCall} from its declaration. */
final class PeerCalls {
    private PeerCalls() {}

    /** Returns the interface through which a record is a {@link PeerCall}. */
    static Class<?> familyOf(PeerCall<?> call) {
        return familiesOf(call.getClass()).findFirst().orElseThrow();
    }

    static <R> Codec<R> resultOf(PeerCall<?> call) {
        return Codecs.of(Codecs.resultOf(call.getClass(), PeerCall.class));
    }

    private static Stream<Class<?>> familiesOf(Class<?> kind) {
        return Arrays.stream(kind.getInterfaces())
                .flatMap(parent -> parent == PeerCall.class ? Stream.of(kind) : familiesOf(parent));
    }
}
