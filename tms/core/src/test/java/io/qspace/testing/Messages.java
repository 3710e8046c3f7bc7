package io.qspace.testing;

import static java.util.stream.Collectors.toMap;

import io.qspace.api.Envelope;
import java.util.stream.IntStream;

/** Messages that try a limit. */
public final class Messages {
    private Messages() {}

    /** Returns one of about 60 KB that takes 20,000 fields on the wire, so that no call has room for 53 of them. */
    public static Envelope withManyProperties() {
        return withProperties(5000);
    }

    public static Envelope withProperties(int count) {
        return Envelope.text("m")
                .properties(IntStream.rangeClosed(1, count)
                        .boxed()
                        .collect(toMap(number -> "p" + number, number -> number)));
    }
}
