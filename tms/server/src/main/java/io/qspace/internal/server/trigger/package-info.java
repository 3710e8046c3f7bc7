/** Internal. Starts the programs that triggers and thresholds ask for. */
@NullMarked
package io.qspace.internal.server.trigger;

import org.jspecify.annotations.NullMarked;
