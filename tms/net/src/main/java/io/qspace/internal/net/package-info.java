/** Internal. Carries the session port between processes. The protocol is described in docs/protocol.md. */
@NullMarked
package io.qspace.internal.net;

import org.jspecify.annotations.NullMarked;
