/**
 * A small bank that moves money exactly once, whatever crashes.
 *
 * <ol>
 *   <li>{@link io.qspace.example.bank.Teller} records an order and enqueues its request in one transaction.
 *   <li>{@link io.qspace.example.bank.TransferService} takes the request, posts it and replies in a second one.
 *   <li>The teller dequeues the answer by its correlation id.
 * </ol>
 *
 * <p>Nothing here looks for duplicates or repairs half-done work: the two transactions leave none.
 */
@NullMarked
package io.qspace.example.bank;

import org.jspecify.annotations.NullMarked;
