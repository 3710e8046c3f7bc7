/** A space in memory, on a clock that a test moves. Internal. */
@NullMarked
package io.qspace.internal.memory;

import org.jspecify.annotations.NullMarked;
