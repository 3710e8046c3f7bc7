package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.internal.port.Command;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.LogRecord.Audited;
import io.qspace.internal.state.QueueState;
import java.util.Objects;

/** Writes the audit trail. A deed shares its record with the change that it describes, so neither exists alone. */
final class Audit {
    private final Engine engine;

    /** What someone did, in words. */
    record Deed(String who, String what) {}

    Audit(Engine engine) {
        this.engine = engine;
    }

    /** Makes an administrative change durable, with its entry. */
    void commit(LogRecord action, Deed deed) {
        engine.journal.await(engine.guard.call(() -> {
            Unit keeper = new Unit(0, deed.who());
            Audited record = new Audited(action, put(keeper, deed));
            return engine.journal.append(record, () -> {
                engine.state.apply(record);
                keeper.release(engine.state.bodies());
            });
        }));
    }

    /** Records something that changed no state. */
    void commit(Deed deed) {
        engine.journal.await(engine.guard.call(() -> {
            Unit unit = engine.units.begin(deed.who());
            unit.changes.add(put(unit, deed));
            return engine.units.commit(unit);
        }));
    }

    /** Returns the change that adds an entry as part of a unit. Under the lock. */
    Change.Put put(Unit unit, Deed deed) {
        QueueState trail = Objects.requireNonNull(engine.catalog.find(Command.AUDIT_QUEUE));
        Draft draft = new Draft(Envelope.text(deed.what()), deed.who(), engine.clock.millis(), engine.numbers);
        return engine.placement.place(unit, draft, trail, null);
    }
}
