package io.qspace.internal.state;

import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.model.QueueSettings;
import java.util.function.ObjIntConsumer;

/** One local queue: its settings, its counts, and its readable entries. The settings may be read unlocked. */
public final class QueueState {
    private final long id;
    private final Ready ready;
    private final Tally tally = new Tally();
    private final Seniority seniority = new Seniority();
    private volatile QueueSettings settings;
    private volatile boolean ending;
    private boolean deleted;

    QueueState(long id, Definition definition, EntryRows rows, ObjIntConsumer<QueueState> groupFreed) {
        this.id = id;
        this.settings = QueueSettings.of(definition);
        this.ready = new Ready(rows, group -> groupFreed.accept(this, group));
    }

    public long id() {
        return id;
    }

    public String name() {
        return definition().name();
    }

    public QueueSettings settings() {
        return settings;
    }

    public Definition definition() {
        return settings.definition();
    }

    public Ready ready() {
        return ready;
    }

    public Tally tally() {
        return tally;
    }

    public Seniority seniority() {
        return seniority;
    }

    public long depth() {
        return tally.depth();
    }

    public boolean hasRoomFor(long messages) {
        return tally.depth() + tally.reserved() + messages <= settings.maxDepth();
    }

    /** Tells whether the queue, and so everything on it, is kept out of the log. */
    public boolean isTemporary() {
        return settings.origin() == QueueAttributes.Origin.TEMPDYN;
    }

    public boolean isAuditTrail() {
        return name().equals(BuiltIns.AUDIT_QUEUE);
    }

    /** Tells whether the queue is deleted, or will be by a record that is on its way to disk. No new record may use it. */
    public boolean isEnding() {
        return ending;
    }

    public void markEnding() {
        ending = true;
    }

    boolean isDeleted() {
        return deleted;
    }

    void redefine(Definition definition) {
        settings = QueueSettings.of(definition);
    }

    void markDeleted() {
        ending = true;
        deleted = true;
    }
}
