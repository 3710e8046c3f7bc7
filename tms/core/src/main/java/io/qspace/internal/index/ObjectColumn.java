package io.qspace.internal.index;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column of references, which every row must set before it is read. */
public final class ObjectColumn<T> extends Column<@Nullable Object[]> {
    ObjectColumn() {}

    @SuppressWarnings("unchecked") // Only set() fills a page.
    public T get(int slot) {
        return (T) Objects.requireNonNull(Objects.requireNonNull(pageOf(slot))[indexInPage(slot)]);
    }

    public void set(int slot, T value) {
        writablePageOf(slot)[indexInPage(slot)] = value;
    }

    /** Returns the references as they are now, for another thread to read at leisure. */
    public ObjectColumn<T> snapshot() {
        return shareWith(new ObjectColumn<>());
    }

    @Override
    void clear(int slot) {
        @Nullable Object[] page = writablePageOf(slot);
        page[indexInPage(slot)] = null;
    }

    @Override
    @Nullable
    Object[] newPage() {
        return new Object[PAGE_SLOTS];
    }

    @Override
    @Nullable
    Object[] copyOf(@Nullable Object[] page) {
        return page.clone();
    }
}
