package io.qspace.simulation;

import io.qspace.internal.disk.Disk;
import io.qspace.internal.log.LogSurvey;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.Fields;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.RecordCodec;
import io.qspace.internal.state.CheckpointFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/** Which kinds of record and change have been found on disk, and which events a simulation has met. */
public final class Coverage {
    private final Set<String> seen = new TreeSet<>();
    private final Set<Event> unmet = EnumSet.allOf(Event.class);

    enum Event {
        SHARED_SYNC,
        REJECTED,
        SEGMENT_RECLAIMED,
        COPIED_FORWARD,
        DISK_FULL,
        STOPPED_BY_DISK,
        CUT_DURING_RECOVERY
    }

    void note(Event event) {
        unmet.remove(event);
    }

    Set<Event> unmet() {
        return unmet;
    }

    public Set<String> seen() {
        return seen;
    }

    /** Returns the kinds that the code defines and no disk has shown. */
    public List<String> missing() {
        return Stream.of(LogRecord.class, Change.class)
                .flatMap(type -> Arrays.stream(type.getPermittedSubclasses()))
                .map(Class::getSimpleName)
                .filter(name -> !seen.contains(name))
                .toList();
    }

    public void survey(Disk disk) throws IOException {
        LogSurvey survey = new LogSurvey(disk);
        Set<Long> bodies = new HashSet<>();
        UUID space = survey.space().orElseThrow();
        survey.scan(
                space, survey.start(), Long.MAX_VALUE, (position, bytes) -> see(Fields.of(bytes), bodies), gap -> {});
        // Only a restore writes this kind, and straight into a checkpoint.
        survey.scanCheckpoint(block -> CheckpointFormat.recordsIn(block).stream()
                .filter(LogRecord.Reincarnated.class::isInstance)
                .forEach(this::see));
    }

    private void see(Fields fields, Set<Long> bodies) {
        long body = RecordCodec.bodyNumber(fields);
        if (body == 0) {
            see(RecordCodec.decode(fields));
        } else if (!bodies.add(body)) {
            note(Event.COPIED_FORWARD);
        }
    }

    private void see(LogRecord record) {
        seen.add(record.getClass().getSimpleName());
        if (record instanceof LogRecord.Audited audited) {
            see(audited.action());
        } else if (record instanceof LogRecord.Prepared prepared) {
            prepared.changes().forEach(change -> seen.add(change.getClass().getSimpleName()));
        } else if (record instanceof LogRecord.Finished finished) {
            finished.changes().forEach(change -> seen.add(change.getClass().getSimpleName()));
        }
    }
}
