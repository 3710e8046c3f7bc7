package io.qspace.api;

/**
 * A named set of queues with one log: one XA resource manager. Thread-safe.
 *
 * <pre>{@code
 * @Resource(lookup = "java:/qspace/QueueSpace") QueueSpace space;
 *
 * try (var queues = space.connect()) {
 *     queues.enqueue("TRANSFER", Envelope.text(order).correlationId(id).replyTo("REPLIES"));
 * }
 * }</pre>
 */
public interface QueueSpace {
    /**
     * Opens a connection. In a container it comes from a pool and joins the caller's transaction, which may commit
     * after the connection is closed.
     *
     * @throws QSpaceException if the space cannot be opened
     */
    Queues connect();
}
