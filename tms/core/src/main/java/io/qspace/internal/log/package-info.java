/** Internal. Checksummed, append-only storage of opaque records, and the checkpoint file. */
@NullMarked
package io.qspace.internal.log;

import org.jspecify.annotations.NullMarked;
