/** The background threads of a space and its connections. */
@NullMarked
package io.qspace.internal.thread;

import org.jspecify.annotations.NullMarked;
