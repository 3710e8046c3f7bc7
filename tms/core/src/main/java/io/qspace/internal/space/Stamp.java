package io.qspace.internal.space;

import io.qspace.api.MessageId;
import io.qspace.internal.port.Cargo;
import io.qspace.internal.port.Transit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a message has from before it came to this space, or this queue.
 *
 * @param id null for a new one
 * @param number 0 for the next
 * @param enqueuedAt 0 for now
 */
record Stamp(
        @Nullable MessageId id,
        long number,
        long enqueuedAt,
        String sender,
        @Nullable String topic,
        List<Transit.Hop> hops) {
    static Stamp fresh(String sender) {
        return new Stamp(null, 0, 0, sender, null, List.of());
    }

    static Stamp of(Cargo cargo) {
        return new Stamp(
                cargo.message().id(),
                0,
                Times.of(cargo.message().enqueuedAt()),
                cargo.message().sender(),
                cargo.message().topic().orElse(null),
                cargo.transit().hops());
    }

    boolean isFresh() {
        return enqueuedAt == 0;
    }

    boolean isPromised() {
        return number != 0;
    }

    Stamp promised(long given, long time) {
        return new Stamp(id, given, time, sender, topic, hops);
    }

    Stamp withId(@Nullable MessageId other) {
        return new Stamp(other, number, enqueuedAt, sender, topic, hops);
    }

    Stamp withTopic(String published) {
        return new Stamp(id, number, enqueuedAt, sender, published, hops);
    }
}
