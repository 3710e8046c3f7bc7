/** Internal. The bytes of the values that frames carry. */
@NullMarked
package io.qspace.internal.codec;

import org.jspecify.annotations.NullMarked;
