/**
 * The native API of QSpace. Start at {@link io.qspace.api.QueueSpace} to enqueue and dequeue, or at {@link
 * io.qspace.api.Service} to have requests brought to you.
 *
 * <p>Values are immutable and safe to share. Later versions may add methods to the interfaces that QSpace implements
 * and constants to the enums, so give every {@code switch} a {@code default}.
 */
@NullMarked
package io.qspace.api;

import org.jspecify.annotations.NullMarked;
