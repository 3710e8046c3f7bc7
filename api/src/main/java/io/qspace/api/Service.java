package io.qspace.api;

/**
 * Answers the requests on one queue. Implement it in a message-driven bean:
 *
 * <pre>{@code
 * @MessageDriven
 * @ServiceName("TRANSFER")
 * public class Transfer implements Service {
 *     public Reply call(Delivery request) {
 *         return ledger.apply(request.text()) ? Reply.success("done") : Reply.reject("no funds");
 *     }
 * }
 * }</pre>
 *
 * <p>The dequeue, the service's work and the reply are one transaction, so each request takes effect exactly once. A
 * bean that declares {@code NOT_SUPPORTED}, or manages its own transactions, is called outside that transaction: at
 * least once, and a rejection does not undo its work.
 */
@FunctionalInterface
public interface Service {
    /**
     * Handles one request. Throwing, or marking the transaction for rollback, undoes the work; the request is then
     * retried as its {@link QueueDefinition} says.
     */
    Reply call(Delivery request);
}
