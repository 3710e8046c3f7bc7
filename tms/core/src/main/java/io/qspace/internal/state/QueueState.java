package io.qspace.internal.state;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.index.SortedSlots;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Command.QueueStatus;

/** One queue: its definition, its depth, and its readable entries in order. The definition may be read unlocked. */
public final class QueueState {
    private final long id;
    private final EntryRows rows;
    private final SortedSlots ready;
    private final SortedSlots readyByCorrelation;
    private volatile QueueDefinition definition;
    private long depth;
    private long reserved;
    private boolean deleted;

    QueueState(long id, QueueDefinition definition, EntryRows rows) {
        this.id = id;
        this.definition = definition;
        this.rows = rows;
        this.ready = new SortedSlots(rows::comparePlaces);
        this.readyByCorrelation = new SortedSlots((a, b) -> {
            int byHash = Integer.compare(rows.correlation.get(a), rows.correlation.get(b));
            return byHash != 0 ? byHash : rows.comparePlaces(a, b);
        });
    }

    public long id() {
        return id;
    }

    public String name() {
        return definition.name();
    }

    public QueueDefinition definition() {
        return definition;
    }

    /** Tells whether the queue, and so everything on it, is kept out of the log. */
    public boolean isTemporary() {
        return QueueStatus.isTemporary(name());
    }

    public boolean isAuditTrail() {
        return name().equals(Command.AUDIT_QUEUE);
    }

    public boolean isDeleted() {
        return deleted;
    }

    public long depth() {
        return depth;
    }

    public boolean isFull() {
        return definition.maxDepth() > 0 && depth + reserved >= definition.maxDepth();
    }

    /** Counts room promised to units that have not finished, or given back by ones that have. */
    public void reserve(int messages) {
        reserved += messages;
    }

    public boolean hasReady() {
        return ready.size() > 0;
    }

    /** Returns the first readable entry, or NONE. */
    public int firstReady() {
        return ready.first();
    }

    /** Returns the first readable entry after a place, or NONE. */
    public int readyAfter(Place place) {
        return ready.firstWhere(slot -> rows.compareTo(slot, place) > 0);
    }

    /** Returns the first readable entry after a place that has this correlation hash, or NONE. */
    public int readyAfter(Place place, int correlation) {
        int found = readyByCorrelation.firstWhere(slot -> {
            int other = rows.correlation.get(slot);
            return other > correlation || (other == correlation && rows.compareTo(slot, place) > 0);
        });
        return found != NONE && rows.correlation.get(found) == correlation ? found : NONE;
    }

    /** Returns the readable entry at exactly this place, or NONE. */
    public int readyAt(Place place) {
        int found = ready.firstWhere(slot -> rows.compareTo(slot, place) >= 0);
        return found != NONE && rows.compareTo(found, place) == 0 ? found : NONE;
    }

    void redefine(QueueDefinition definition) {
        this.definition = definition;
    }

    void markDeleted() {
        deleted = true;
    }

    void count(int entries) {
        depth += entries;
    }

    void addReady(int slot) {
        ready.add(slot);
        if (rows.correlation.get(slot) != 0) {
            readyByCorrelation.add(slot);
        }
    }

    void removeReady(int slot) {
        ready.remove(slot);
        if (rows.correlation.get(slot) != 0) {
            readyByCorrelation.remove(slot);
        }
    }
}
