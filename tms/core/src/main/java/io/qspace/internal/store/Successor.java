package io.qspace.internal.store;

import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.internal.log.RecordReader;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.EntryId;
import io.qspace.internal.record.LogRecord.Finished;
import io.qspace.internal.record.LogRecord.NumbersReserved;
import io.qspace.internal.record.LogRecord.Reincarnated;
import io.qspace.internal.record.MessageCodec;
import io.qspace.internal.record.MessageIds;
import io.qspace.internal.record.StoredMessage;
import io.qspace.internal.state.Bodies;
import io.qspace.internal.state.Checkpoint;
import io.qspace.internal.state.SpaceState;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** The next incarnation of a stopped space, made in memory and then written to a directory of its own. */
final class Successor {
    private final SpaceState state;
    private final SpaceIdentity identity;
    private final Environment target;
    private final Map<Long, byte[]> newBodies = new HashMap<>();
    private long nextNumber;

    Successor(SpaceState state, SpaceIdentity earlier, long numberLimit, Environment target) {
        this.state = state;
        this.identity = new SpaceIdentity(earlier.name(), earlier.id(), target.randomUuid());
        this.target = target;
        this.nextNumber = numberLimit;
        state.apply(new Reincarnated(numberLimit, earlier.incarnation()));
    }

    SpaceIdentity identity() {
        return identity;
    }

    /** Puts a message that is stored, but on no queue, on the error queue. */
    void park(long number, StoredMessage message, Failure why) {
        long note = nextNumber++;
        store(note, MessageCodec.encode(note, why));
        enqueue(message.putOn(idOf(BuiltIns.ERROR_QUEUE), new EntryId(number, 0), note, true));
    }

    /** Writes the new space, with an entry in its audit trail that says how it came about. */
    void write(RecordReader source, String operator, String what) throws IOException {
        long number = nextNumber++;
        StoredMessage entry = new StoredMessage(
                MessageIds.of(identity.incarnation(), number), target.clock().millis(), operator, Envelope.text(what));
        store(number, MessageCodec.encode(number, entry));
        enqueue(entry.putOn(idOf(BuiltIns.AUDIT_QUEUE), new EntryId(number, 0), 0, true));
        state.apply(new NumbersReserved(nextNumber));
        state.bodies().sweep();
        SpaceCopy.write(new Checkpoint(state), body -> read(body, source), identity, false, target);
    }

    private byte[] read(Bodies.Stored body, RecordReader source) throws IOException {
        byte[] fresh = newBodies.get(body.number());
        return fresh != null ? fresh : source.read(body.location(), body.size(), body::matches);
    }

    private void store(long number, byte[] record) {
        newBodies.put(number, record);
        state.bodies().place(new Bodies.Stored(number, 0, record.length));
    }

    private void enqueue(Change.Put put) {
        state.apply(Finished.of(put));
    }

    private long idOf(String builtIn) {
        return state.builtInQueue(builtIn).id();
    }
}
