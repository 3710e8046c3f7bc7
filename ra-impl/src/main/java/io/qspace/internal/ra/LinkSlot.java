package io.qspace.internal.ra;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.SpaceUrl;
import org.jspecify.annotations.Nullable;

/**
 * A connection's link, opened when first needed: Payara gives up on recovery for good if it cannot make a connection.
 * Its monitor guards its state.
 *
 * <p>A link that has broken is never replaced, because its user's next call would escape the lost transaction.
 */
final class LinkSlot {
    private final Adapter adapter;
    private final SpaceUrl url;

    private @Nullable Link link;
    private boolean closed;

    LinkSlot(Adapter adapter, SpaceUrl url, @Nullable Link link) {
        this.adapter = adapter;
        this.url = url;
        this.link = link;
    }

    Adapter adapter() {
        return adapter;
    }

    SpaceUrl url() {
        return url;
    }

    Link get() {
        Link current = peek();
        if (current != null) {
            return current;
        }
        Link opened = adapter.openLink(url);
        synchronized (this) {
            if (link == null && !closed) {
                link = opened;
                return opened;
            }
            current = link;
        }
        opened.close();
        if (current == null) {
            throw new QSpaceException(Reason.CLOSED, "The container has destroyed this connection; open another");
        }
        return current;
    }

    synchronized @Nullable Link peek() {
        return link;
    }

    /** Returns the link if it is open and works. */
    @Nullable
    Link usable() {
        Link current = peek();
        return current != null && current.session().isUsable() ? current : null;
    }

    boolean isBroken() {
        return peek() != null && usable() == null;
    }

    /** Readies the session for its next user, under a new link so that the last user's cannot touch the new work. */
    void reset() {
        Link current = usable();
        if (current != null) {
            current.reset();
            Link fresh = adapter.linkOver(current.session(), url);
            synchronized (this) {
                link = fresh;
            }
        }
    }

    void close() {
        Link current;
        synchronized (this) {
            closed = true;
            current = link;
        }
        if (current != null) {
            current.close();
        }
    }
}
