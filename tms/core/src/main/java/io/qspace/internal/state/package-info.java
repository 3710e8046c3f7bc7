/** Internal. A space's state as a fold over its records. It does no I/O and reads no clock; the space's lock guards it. */
@NullMarked
package io.qspace.internal.state;

import org.jspecify.annotations.NullMarked;
