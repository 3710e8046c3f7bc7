package io.qspace.se;

import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.NativeQueues;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;

/**
 * A queue space for a Java SE program. Thread-safe.
 *
 * <pre>{@code
 * try (var space = QueueSpaceClient.open("qspace:file:data?autoCreate=true");
 *         var queues = space.connect()) {
 *     queues.enqueue("ORDERS", Envelope.text("hello"));
 * }
 * }</pre>
 */
public final class QueueSpaceClient implements QueueSpace, AutoCloseable {
    private final SpaceUrl url;
    private final Space space;

    private QueueSpaceClient(SpaceUrl url) {
        this.url = url;
        this.space = Space.open(url);
    }

    /**
     * Opens the space at a URL such as {@code qspace:file:DIR}, creating it on first use.
     *
     * @throws io.qspace.api.QSpaceException if the URL is bad, or the directory is in use or damaged
     */
    public static QueueSpaceClient open(String url) {
        return new QueueSpaceClient(SpaceUrl.parse(url));
    }

    /** Opens a space whose connections are this user's. A wrong password is refused by {@link #connect}. */
    public static QueueSpaceClient open(String url, String user, String password) {
        return new QueueSpaceClient(SpaceUrl.parse(url).as(user, password));
    }

    @Override
    public Queues connect() {
        Link link = new Link(space.openSession(), url.transactionTimeout(), VisibilityHold.NONE);
        return new NativeQueues(() -> link, link::close);
    }

    /** Gives up the space. An embedded one closes once its last connection has. */
    @Override
    public void close() {
        space.close();
    }
}
