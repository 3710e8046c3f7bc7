package io.qspace.internal.space;

import io.qspace.internal.log.Log;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.RecordCodec;
import java.io.IOException;

/** Keeps records among the bodies. A ticket is a sequence number of that log. */
record LocalRecordLog(Log log) implements RecordLog {
    @Override
    public long append(LogRecord record) {
        return log.append(RecordCodec.encode(record)).sequence();
    }

    @Override
    public long fence() {
        return Journal.DONE;
    }

    @Override
    public void sync(long ticket) throws IOException {
        log.sync(ticket);
    }

    @Override
    public void flush(long ticket) throws IOException {
        log.flush(ticket);
    }

    @Override
    public long synced() {
        return log.synced();
    }
}
