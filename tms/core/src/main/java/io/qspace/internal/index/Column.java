package io.qspace.internal.index;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One value per slot, in pages. A page that was never given a value other than zero is not allocated, so a column that
 * few rows use costs almost nothing. A snapshot shares the pages, and the column copies one before it next changes it.
 *
 * @param <P> the array type of a page
 */
abstract class Column<P> {
    static final int PAGE_BITS = 10;
    static final int PAGE_SLOTS = 1 << PAGE_BITS;

    private final List<@Nullable P> pages = new ArrayList<>();
    private final BitSet shared = new BitSet();

    abstract P newPage();

    abstract P copyOf(P page);

    static int indexInPage(int slot) {
        return slot & (PAGE_SLOTS - 1);
    }

    final @Nullable P pageOf(int slot) {
        int number = slot >>> PAGE_BITS;
        return number < pages.size() ? pages.get(number) : null;
    }

    final P writablePageOf(int slot) {
        int number = slot >>> PAGE_BITS;
        P page = pageOf(slot);
        if (page != null && !shared.get(number)) {
            return page;
        }
        while (pages.size() <= number) {
            pages.add(null);
        }
        P own = page == null ? newPage() : copyOf(page);
        pages.set(number, own);
        shared.clear(number);
        return own;
    }

    /** Gives a slot the value that it has in a page that is not allocated. */
    abstract void clear(int slot);

    final void dropPage(int number) {
        if (number < pages.size()) {
            pages.set(number, null);
        }
    }

    final <C extends Column<P>> C shareWith(C snapshot) {
        Column<P> target = snapshot;
        target.pages.addAll(pages);
        target.shared.set(0, pages.size());
        shared.set(0, pages.size());
        return snapshot;
    }
}
