package io.qspace.internal.index;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Rows, known by their slot numbers, across a set of columns. Memory is given back as pages empty. */
public final class Table {
    /** The slot of no row. */
    public static final int NONE = -1;

    private final List<Column<?>> columns = new ArrayList<>();
    private final BitSet used = new BitSet();
    private final BitSet fullPages = new BitSet();
    private final IntColumn rowsInPage = new IntColumn();
    private int size;
    private int sparePage;

    /** No slot below this one is free. */
    private int lowestFree;

    public IntColumn intColumn() {
        return register(new IntColumn());
    }

    public LongColumn longColumn() {
        return register(new LongColumn());
    }

    public <T> ObjectColumn<T> objectColumn() {
        return register(new ObjectColumn<>());
    }

    /** Adds a row of zeros in the lowest free slot, which lets the high pages drain. */
    public int add() {
        int page = fullPages.nextClearBit(lowestFree >>> Column.PAGE_BITS);
        int slot = used.nextClearBit(Math.max(lowestFree, page << Column.PAGE_BITS));
        lowestFree = slot + 1;
        used.set(slot);
        size++;
        rowsInPage.set(page, rowsInPage.get(page) + 1);
        fullPages.set(page, rowsInPage.get(page) == Column.PAGE_SLOTS);
        return slot;
    }

    public void remove(int slot) {
        int page = slot >>> Column.PAGE_BITS;
        used.clear(slot);
        lowestFree = Math.min(lowestFree, slot);
        size--;
        rowsInPage.set(page, rowsInPage.get(page) - 1);
        fullPages.clear(page);
        for (Column<?> column : columns) {
            column.clear(slot);
        }
        if (rowsInPage.get(page) == 0) {
            retire(page);
        }
    }

    public int size() {
        return size;
    }

    public boolean has(int slot) {
        return used.get(slot);
    }

    /** Returns a copy of the set of slots in use. */
    public BitSet slots() {
        return (BitSet) used.clone();
    }

    /** Keeps one empty page, or a depth that hovers at a page's edge would allocate for every message. */
    private void retire(int page) {
        if (page == sparePage || rowsInPage.get(sparePage) > 0) {
            sparePage = page;
            return;
        }
        int surplus = Math.max(page, sparePage);
        sparePage = Math.min(page, sparePage);
        columns.forEach(column -> column.dropPage(surplus));
    }

    private <C extends Column<?>> C register(C column) {
        columns.add(column);
        return column;
    }
}
