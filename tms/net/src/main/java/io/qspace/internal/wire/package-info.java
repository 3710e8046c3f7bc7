/** Internal. Greetings, frames and heartbeats on a Netty channel, whatever the frames carry. */
@NullMarked
package io.qspace.internal.wire;

import org.jspecify.annotations.NullMarked;
