package io.qspace.internal.store;

import io.qspace.api.Failure;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Damage;
import io.qspace.internal.log.LogSurvey;
import io.qspace.internal.log.Position;
import io.qspace.internal.log.RecordReader;
import io.qspace.internal.port.Command.Findings;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.record.RecordCodec;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.CheckpointFormat;
import io.qspace.internal.state.CheckpointFormat.Header;
import io.qspace.internal.state.SpaceState;
import io.qspace.internal.state.Wreck;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * Copies all that is readable of a damaged space into a new incarnation, and lists what was lost. The damaged files are
 * only read.
 *
 * <p>Where a gap leaves a message's fate unknown, it is kept: one whose dequeue was lost comes back, and one whose
 * enqueue was lost goes to the error queue.
 */
public final class Salvage {
    private static final String UNCLAIMED =
            "Salvage found this message beside damage, with no record of its queue. It may never have been committed";
    private static final String STALE =
            "This is a backup, whose messages may have been processed since. Delivery is paused until qspace resume";

    private final Disk source;
    private final Environment target;
    private final LogSurvey survey;
    private final List<String> problems = new ArrayList<>();

    /** A body before this location may have lost its put. */
    private long lastGap;

    private Salvage(Disk source, Environment target) throws IOException {
        this.source = source;
        this.target = target;
        this.survey = new LogSurvey(source);
    }

    public static Findings salvage(Disk damaged, Environment target, String operator) throws IOException {
        Loaded.requireSpaceOn(damaged);
        SpaceCopy.requireEmpty(target.disk());
        return new Salvage(damaged, target).run(operator);
    }

    private Findings run(String operator) throws IOException {
        Loaded loaded = loadCheckpoint();
        SpaceState state = loaded.state();
        SpaceIdentity earlier = loaded.header().identity();
        Wreck wreck = replay(loaded);
        try (RecordReader reader = survey.reader(earlier.id())) {
            List<Wreck.Loss> losses = wreck.drop(unreadableBodies(state, reader));
            Successor successor = new Successor(state, earlier, wreck.numberLimit(), target);
            losses.forEach(loss -> problems.add("Message %s of queue %s is lost"
                    .formatted(state.messageId(loss.body(), earlier.incarnation()), loss.queue())));
            wreck.placeholders().forEach(name -> problems.add("A queue's definition is lost; it is now " + name));
            parkUnclaimed(wreck, reader, successor);
            if (loaded.header().backup()) {
                state.apply(new LogRecord.DeliverySet(true));
                problems.add(STALE);
            }
            successor.write(
                    reader,
                    operator,
                    "Salvaged from %s; problems listed: %d".formatted(source.describe(""), problems.size()));
        }
        return new Findings(state.messages(), List.copyOf(problems));
    }

    private Loaded loadCheckpoint() throws IOException {
        try {
            return Loaded.checkpointOf(source);
        } catch (QSpaceException e) {
            return withoutCheckpoint(Damage.findingIn(e));
        } catch (IOException e) {
            return withoutCheckpoint(CheckpointFile.describe(source) + " cannot be read: " + e.getMessage());
        }
    }

    private Loaded withoutCheckpoint(String finding) throws IOException {
        problems.add(finding + ". The state is rebuilt from the segments that remain, so consumed"
                + " messages may be back, and old idempotency keys and prepared branches gone");
        lastGap = Long.MAX_VALUE;
        return definitionsAlone();
    }

    /** A checkpoint's rows are of no use unless all are there, but its identity and queues stand on their own. */
    private Loaded definitionsAlone() throws IOException {
        SpaceState state = new SpaceState();
        List<Header> headers = new ArrayList<>();
        survey.scanCheckpoint(block -> {
            CheckpointFormat.headerIn(block).ifPresent(headers::add);
            CheckpointFormat.recordsIn(block).stream()
                    .filter(record -> record instanceof LogRecord.Finished finished
                            ? finished.unit() == 0
                            : !(record instanceof LogRecord.Prepared))
                    .forEach(state::apply);
        });
        SpaceIdentity guess =
                new SpaceIdentity("SALVAGED", survey.space().orElseGet(target::randomUuid), new UUID(0, 0));
        Header found = headers.isEmpty() ? new Header(guess, Position.START, false) : headers.get(0);
        return new Loaded(new Header(found.identity(), survey.start(), found.backup()), state);
    }

    private Wreck replay(Loaded loaded) throws IOException {
        Wreck wreck = new Wreck(loaded.state());
        UUID space = loaded.header().identity().id();
        Position from = loaded.header().replayFrom();
        survey.scan(
                space, from, Long.MAX_VALUE, (position, record) -> placeIfBody(position, record, wreck), this::report);
        survey.scan(space, from, Long.MAX_VALUE, (position, record) -> applyUnlessBody(record, wreck), gap -> {});
        return wreck;
    }

    private static void placeIfBody(Position position, byte[] record, Wreck wreck) {
        long number = RecordCodec.bodyNumber(Fields.of(record));
        if (number != 0) {
            wreck.place(new Bodies.Stored(number, position.location(), record.length));
        }
    }

    private static void applyUnlessBody(byte[] record, Wreck wreck) {
        Fields fields = Fields.of(record);
        if (RecordCodec.bodyNumber(fields) == 0) {
            wreck.apply(RecordCodec.decode(fields));
        }
    }

    private void report(LogSurvey.Gap gap) {
        problems.add(gap.finding() + ". Any message enqueued there is lost, and any dequeued there is back");
        lastGap = Math.max(lastGap, gap.location());
    }

    private static Set<Long> unreadableBodies(SpaceState state, RecordReader reader) {
        return state.bodies()
                .snapshot()
                .all()
                .filter(body -> read(body, reader).isEmpty())
                .map(Bodies.Stored::number)
                .collect(Collectors.toSet());
    }

    private void parkUnclaimed(Wreck wreck, RecordReader reader, Successor successor) {
        for (Bodies.Stored body : wreck.unclaimed()) {
            Optional<StoredMessage> found = body.location() > lastGap
                    ? Optional.empty()
                    : read(body, reader)
                            .filter(fields -> !MessageCodec.isNote(fields))
                            .map(MessageCodec::decodeMessage)
                            .filter(message -> message.envelope().isPersistent());
            found.ifPresent(message -> {
                successor.park(
                        body.number(), message, Failure.of(Failure.Kind.UNDELIVERABLE, message.id(), "", 0, UNCLAIMED));
                problems.add("Message %s has no record of its queue, and is now on %s"
                        .formatted(message.id(), QueueDefinition.SPACE_ERROR_QUEUE));
            });
        }
    }

    /** A disk that refuses to read a sector has lost it as surely as one that returns it wrong. */
    private static Optional<Fields> read(Bodies.Stored body, RecordReader reader) {
        try {
            return Optional.of(Fields.of(reader.read(body.location(), body.size(), body::matches)));
        } catch (IOException | QSpaceException e) {
            return Optional.empty();
        }
    }
}
