/** Carries W3C trace context on messages. */
@NullMarked
package io.qspace.internal.trace;

import org.jspecify.annotations.NullMarked;
