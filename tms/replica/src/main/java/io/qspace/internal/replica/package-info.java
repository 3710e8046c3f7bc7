/**
 * Internal. One space kept by several processes, over a log that Apache Ratis replicates. {@link
 * io.qspace.internal.replica.Member} is one of them, and says how the parts fit.
 */
@NullMarked
package io.qspace.internal.replica;

import org.jspecify.annotations.NullMarked;
