package io.qspace.internal.index;

/** A column of {@code long}s, zero until set. */
public final class LongColumn extends Column<long[]> {
    LongColumn() {}

    public long get(int slot) {
        long[] page = pageOf(slot);
        return page == null ? 0 : page[indexInPage(slot)];
    }

    public void set(int slot, long value) {
        if (get(slot) != value) {
            writablePageOf(slot)[indexInPage(slot)] = value;
        }
    }

    /** Returns the values as they are now, for another thread to read at leisure. */
    public LongColumn snapshot() {
        return shareWith(new LongColumn());
    }

    @Override
    void clear(int slot) {
        set(slot, 0);
    }

    @Override
    long[] newPage() {
        return new long[PAGE_SLOTS];
    }

    @Override
    long[] copyOf(long[] page) {
        return page.clone();
    }
}
