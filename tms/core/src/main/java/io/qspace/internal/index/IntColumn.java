package io.qspace.internal.index;

/** A column of {@code int}s, zero until set. */
public final class IntColumn extends Column<int[]> {
    IntColumn() {}

    public int get(int slot) {
        int[] page = pageOf(slot);
        return page == null ? 0 : page[indexInPage(slot)];
    }

    public void set(int slot, int value) {
        if (get(slot) != value) {
            writablePageOf(slot)[indexInPage(slot)] = value;
        }
    }

    /** Returns the values as they are now, for another thread to read at leisure. */
    public IntColumn snapshot() {
        return shareWith(new IntColumn());
    }

    @Override
    void clear(int slot) {
        set(slot, 0);
    }

    @Override
    int[] newPage() {
        return new int[PAGE_SLOTS];
    }

    @Override
    int[] copyOf(int[] page) {
        return page.clone();
    }
}
