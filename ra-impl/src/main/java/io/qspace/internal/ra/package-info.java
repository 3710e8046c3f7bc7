/** Internal. The Jakarta Connectors contracts: pooled connections, message inflow and recovery. */
@NullMarked
package io.qspace.internal.ra;

import org.jspecify.annotations.NullMarked;
