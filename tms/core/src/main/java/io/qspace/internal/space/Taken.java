package io.qspace.internal.space;

import io.qspace.internal.record.Attempts;
import io.qspace.internal.state.Entry;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An entry that a unit has dequeued, and what a rollback should make of it. Fixed once the unit is closed. */
final class Taken {
    final Unit unit;
    final Entry entry;

    /** The entry's history if this delivery fails. */
    Attempts attempts;

    String cause = "The transaction was rolled back";

    @Nullable
    Rejection rejection;

    /** A service's refusal, and its notice if the request named a queue for one. */
    record Rejection(String cause, int reasonCode, Optional<Consignment> notice) {}

    Taken(Unit unit, Entry entry) {
        this.unit = unit;
        this.entry = entry;
        this.attempts = entry.attempts().afterFailure();
    }

    /** Only a delivery that was made alone is held against its message. */
    void cutShort(boolean alone) {
        attempts = entry.attempts().afterCrash(alone);
        cause = "The process died while this message alone was being processed";
    }
}
