package io.qspace.internal.space;

import io.qspace.api.Delivery;
import io.qspace.api.MessageId;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.state.Census;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an explanation is about: a queue, or one message on it.
 *
 * @param message its id and its entry, if it is about one
 */
record Inquiry(Engine engine, QueueState queue, Optional<Subject> message, Census census, long now) {
    record Subject(MessageId id, Census.Row row) {}

    /** Returns those of its entries that are delayed or held. */
    Stream<Entry> entries(Census.Standing standing) {
        return message.map(one -> Stream.of(one.row()))
                .orElseGet(() -> census.notReadyOn(queue))
                .filter(row -> row.standing() == standing)
                .map(Census.Row::entry);
    }

    long size() {
        return message.isPresent() ? 1 : engine.guard.call(queue::depth);
    }

    /** Begins a sentence about some of its messages, up to the verb "to be". */
    String are(long messages) {
        return message.isPresent() ? "It is" : Wording.messages(messages) + (messages == 1 ? " is" : " are");
    }

    String time(long millis) {
        return Wording.time(millis, now);
    }

    /** Returns a command on its queue, narrowed to its message. */
    Remedy remedy(String purpose, String command, String... options) {
        Stream<String> id =
                message.stream().flatMap(one -> Stream.of("--id", one.id().toString()));
        return Remedy.of(
                purpose,
                command,
                Stream.of(Stream.of(queue.name()), id, Stream.of(options))
                        .flatMap(words -> words)
                        .toArray(String[]::new));
    }

    /** Names an entry's message, which may be damaged or have gone since. */
    String idOf(Entry entry) {
        return engine.store
                .readIfWhole(entry)
                .map(Delivery::id)
                .orElseGet(() -> engine.numbers.messageId(entry.id().body()))
                .toString();
    }
}
