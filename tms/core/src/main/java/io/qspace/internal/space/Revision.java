package io.qspace.internal.space;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueSettings;
import io.qspace.internal.model.Schema;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.Definitions.Stored;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Changes to objects that take effect together, each durable one with its entry in the audit trail. Until they are
 * appended nothing has happened, so a plan can throw at any point. Runs under the lock, but for {@link #await}.
 */
final class Revision {
    private final Engine engine;
    final String who;
    private final List<Change> changes = new ArrayList<>();
    private final List<String> deeds = new ArrayList<>();
    private final List<QueueState> ending = new ArrayList<>();
    private long ticket = Journal.DONE;

    Revision(Engine engine, String who) {
        this.engine = engine;
        this.who = who;
    }

    /** Returns the new object's id. */
    long create(Definition definition, boolean persistent) {
        Schema.requireConsistent(definition);
        engine.gate.vet(definition);
        long id = engine.numbers.next();
        add(new Change.Define(id, definition, persistent), "Created " + definition);
        return id;
    }

    /** Resets whatever attributes the new definition does not have. */
    void replace(Stored object, Definition definition) {
        if (!object.definition().equals(definition)) {
            requireChangeable(object, definition);
            add(new Change.Define(object.id(), definition, object.persistent()), "Replaced " + definition);
        }
    }

    /** Writes only what differs, so that it cannot undo what the space sets meanwhile, such as a trigger's disarming. */
    void alter(Stored object, Definition definition) {
        Map<String, String> different = new TreeMap<>(definition.attributes());
        different.entrySet().removeAll(object.definition().attributes().entrySet());
        if (!different.isEmpty()) {
            requireChangeable(object, definition);
            add(
                    new Change.Alter(object.id(), different, object.persistent()),
                    "Altered " + new Definition(definition.kind(), definition.name(), different));
        }
    }

    /** The caller has checked that no unfinished unit needs a durable queue. */
    void delete(Stored object) {
        engine.gate.vetRemoval(object.definition());
        Optional<QueueState> queue = engine.state.definitions().queue(object.id());
        queue.ifPresent(ending::add);
        String contents =
                queue.map(deleted -> ", with " + deleted.depth() + " messages").orElse("");
        add(
                new Change.Delete(object.id(), object.persistent()),
                "Deleted " + object.definition().title() + contents);
    }

    void append() {
        if (!changes.isEmpty()) {
            Unit unit = engine.units.begin(who);
            unit.changes.addAll(changes);
            deeds.forEach(deed -> unit.changes.add(engine.audit.put(unit, new Audit.Deed(who, deed))));
            ending.forEach(QueueState::markEnding);
            ticket = engine.units.commit(unit);
        }
    }

    void await() {
        engine.journal.await(ticket);
    }

    private void add(Change change, String deed) {
        changes.add(change);
        if (change.persistent()) {
            deeds.add(deed);
        }
    }

    private void requireChangeable(Stored object, Definition definition) {
        Schema.requireConsistent(definition);
        engine.gate.vet(definition);
        QueueState queue = engine.state.definitions().queue(object.id()).orElse(null);
        if (queue == null) {
            return;
        }
        if (queue.isAuditTrail()) {
            throw new QSpaceException(
                    Reason.INVALID_NAME,
                    "Queue " + queue.name() + " is the audit trail, which no one may change; leave it out");
        }
        QueueSettings before = queue.settings();
        QueueSettings after = QueueSettings.of(definition);
        boolean compatible = before.order().equals(after.order()) || (before.hasPlainOrder() && after.hasPlainOrder());
        if (!compatible && queue.depth() + queue.tally().reserved() > 0) {
            throw new QSpaceException(
                    Reason.QUEUE_NOT_EMPTY,
                    "Queue %s holds messages in the order %s, which cannot become %s; empty it first"
                            .formatted(queue.name(), before.order(), after.order()));
        }
    }
}
