/** Message channels: the agents that carry a transmission queue's messages to another space, once each and in order. */
@NullMarked
package io.qspace.internal.channel;

import org.jspecify.annotations.NullMarked;
