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
 * @param enqueuedAt 0 for now
 */
record Stamp(
        @Nullable MessageId id,
        long enqueuedAt,
        String sender,
        @Nullable String topic,
        List<Transit.Hop> hops) {
    static Stamp fresh(String sender) {
        return new Stamp(null, 0, sender, null, List.of());
    }

    static Stamp of(Cargo cargo) {
        return new Stamp(
                cargo.message().id(),
                Times.of(cargo.message().enqueuedAt()),
                cargo.message().sender(),
                cargo.message().topic().orElse(null),
                cargo.transit().hops());
    }

    boolean isFresh() {
        return enqueuedAt == 0;
    }

    Stamp withId(@Nullable MessageId other) {
        return new Stamp(other, enqueuedAt, sender, topic, hops);
    }

    Stamp withTopic(String published) {
        return new Stamp(id, enqueuedAt, sender, published, hops);
    }
}
