package io.qspace.internal.record;

import io.qspace.internal.record.LogRecord.Audited;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.internal.record.LogRecord.Prepared;
import java.util.List;
import java.util.stream.LongStream;

/** Finds the stored messages and notes that a record brings into the state, which a replica must be sent first. */
public final class BodyReferences {
    private BodyReferences() {}

    /** Returns their numbers, each once. */
    public static long[] in(LogRecord record) {
        LongStream.Builder numbers = LongStream.builder();
        collect(record, numbers);
        return numbers.build().filter(number -> number != 0).sorted().distinct().toArray();
    }

    private static void collect(LogRecord record, LongStream.Builder numbers) {
        if (record instanceof Finished finished) {
            collect(finished.changes(), numbers);
        } else if (record instanceof Prepared prepared) {
            collect(prepared.changes(), numbers);
        } else if (record instanceof Audited audited) {
            collect(audited.action(), numbers);
            collect(List.of(audited.entry()), numbers);
        }
    }

    private static void collect(List<Change> changes, LongStream.Builder numbers) {
        for (Change change : changes) {
            if (change instanceof Change.Put put && put.persistent()) {
                numbers.add(put.entry().body()).add(put.note());
            } else if (change instanceof Change.Park park && park.persistent()) {
                numbers.add(park.note());
            }
        }
    }
}
