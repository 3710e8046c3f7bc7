package io.qspace.internal.space;

import java.io.IOException;
import java.util.Set;

/** Turns a replica's checkpoints into snapshots, which let the shared log be cut short. Called under the space's lock. */
public interface Snapshots {
    /** For a space that is not replicated. */
    Snapshots NONE = new Snapshots() {
        @Override
        public long bytesSinceLast() {
            return 0;
        }

        @Override
        public Cut cut() {
            return new Cut(Journal.DONE, segments -> {});
        }
    };

    /** A place in the shared log. A checkpoint there has the records up to this {@link RecordLog} ticket, and no others. */
    record Cut(long ticket, Keeper keeper) {}

    /** Takes the checkpoint that has just been written, and the segments that it needs. Called without the lock. */
    interface Keeper {
        void keep(Set<Integer> segments) throws IOException;
    }

    /** Returns how much of the shared log a restart would read. */
    long bytesSinceLast();

    /** Returns the latest place. */
    Cut cut();
}
