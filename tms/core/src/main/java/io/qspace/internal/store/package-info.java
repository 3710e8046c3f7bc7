/** Internal. A space's files as a whole: opening, verifying, copying, restoring and salvaging them. */
@NullMarked
package io.qspace.internal.store;

import org.jspecify.annotations.NullMarked;
