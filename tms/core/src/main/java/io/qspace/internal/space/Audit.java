package io.qspace.internal.space;

import io.qspace.api.Envelope;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.record.Change;
import io.qspace.internal.record.LogRecord;
import io.qspace.internal.record.LogRecord.Audited;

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
            Unit keeper = new Unit(0, deed.who(), engine.clock.millis());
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
        Draft draft = Draft.of(Envelope.text(Texts.wellFormed(deed.what())), deed.who(), engine);
        engine.store.write(unit, draft.number(), draft.record());
        return draft.putOn(engine.state.builtInQueue(BuiltIns.AUDIT_QUEUE), 0, 0);
    }
}
