package io.qspace.internal.index;

import java.util.Arrays;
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

    private @Nullable Object[] pages = {};
    private boolean[] shared = {};

    abstract P newPage();

    abstract P copyOf(P page);

    static int indexInPage(int slot) {
        return slot & (PAGE_SLOTS - 1);
    }

    @SuppressWarnings("unchecked") // Only newPage() and copyOf() make pages.
    final @Nullable P pageOf(int slot) {
        int number = slot >>> PAGE_BITS;
        return number < pages.length ? (P) pages[number] : null;
    }

    final P writablePageOf(int slot) {
        P page = pageOf(slot);
        return page != null && !shared[slot >>> PAGE_BITS] ? page : replace(slot >>> PAGE_BITS, page);
    }

    /** Gives a slot the value that it has in a page that is not allocated. */
    abstract void clear(int slot);

    final void dropPage(int number) {
        if (number < pages.length) {
            pages[number] = null;
        }
    }

    final <C extends Column<P>> C shareWith(C snapshot) {
        Arrays.fill(shared, true);
        Column<P> target = snapshot;
        target.pages = pages.clone();
        target.shared = shared.clone();
        return snapshot;
    }

    private P replace(int number, @Nullable P page) {
        if (number >= pages.length) {
            pages = Arrays.copyOf(pages, 2 * number + 1);
            shared = Arrays.copyOf(shared, pages.length);
        }
        P own = page == null ? newPage() : copyOf(page);
        pages[number] = own;
        shared[number] = false;
        return own;
    }
}
