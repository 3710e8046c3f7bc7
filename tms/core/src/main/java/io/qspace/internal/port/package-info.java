/** Internal. The one interface through which facades, forwarders and tools use a space, wherever it runs. */
@NullMarked
package io.qspace.internal.port;

import org.jspecify.annotations.NullMarked;
