package io.qspace.internal.state;

import io.qspace.internal.port.Outcome;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** How recent units ended, at two bits a number, so that a caller who lost the reply can ask. */
public final class Outcomes {
    private static final Duration WINDOW = Duration.ofMinutes(15);
    private static final int PAGE_BITS = 12;

    private final NavigableMap<Long, Page> pages = new TreeMap<>();

    /** Units below this may have been forgotten. */
    private long horizon;

    /** The outcomes of a range of units, and when the last of them finished. */
    record Page(long number, long time, BitSet finished, BitSet committed) {}

    Outcomes() {}

    /** Answers for a unit that was begun and is not open now. With no trace of it, it died in a crash. */
    public Outcome of(long unit) {
        Page page = pages.get(unit >>> PAGE_BITS);
        if (page != null && page.finished.get(bitOf(unit))) {
            return page.committed.get(bitOf(unit)) ? Outcome.COMMITTED : Outcome.ROLLED_BACK;
        }
        return unit < horizon ? Outcome.UNKNOWN : Outcome.ROLLED_BACK;
    }

    public void forgetOld(long now) {
        while (!pages.isEmpty() && pages.firstEntry().getValue().time < now - WINDOW.toMillis()) {
            Page page = pages.pollFirstEntry().getValue();
            horizon = Math.max(horizon, (page.number << PAGE_BITS) + page.finished.length());
        }
    }

    void record(long unit, boolean committed, long time) {
        long number = unit >>> PAGE_BITS;
        Page page = pages.get(number);
        if (page == null) {
            page = new Page(number, time, new BitSet(), new BitSet());
            restore(page);
        } else if (page.time < time) {
            restore(new Page(number, time, page.finished, page.committed));
        }
        page.finished.set(bitOf(unit));
        page.committed.set(bitOf(unit), committed);
    }

    void restore(Page page) {
        pages.put(page.number, page);
    }

    long horizon() {
        return horizon;
    }

    void restoreHorizon(long horizon) {
        this.horizon = horizon;
    }

    List<Page> snapshot() {
        return pages.values().stream()
                .map(page -> new Page(
                        page.number, page.time, (BitSet) page.finished.clone(), (BitSet) page.committed.clone()))
                .toList();
    }

    private static int bitOf(long unit) {
        return (int) (unit & ((1 << PAGE_BITS) - 1));
    }
}
