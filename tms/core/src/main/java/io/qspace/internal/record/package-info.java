/** Internal. What the log's records say, and their bytes. Every number in a codec is part of the stored format. */
@NullMarked
package io.qspace.internal.record;

import org.jspecify.annotations.NullMarked;
