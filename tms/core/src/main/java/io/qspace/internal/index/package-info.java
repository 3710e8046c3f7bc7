/** Internal. Tables of primitives, so that a queued message costs no object. Nothing here is thread-safe. */
@NullMarked
package io.qspace.internal.index;

import org.jspecify.annotations.NullMarked;
