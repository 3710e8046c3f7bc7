/** Internal. The message selectors of Jakarta Messaging: parsing and evaluation. */
@NullMarked
package io.qspace.internal.selector;

import org.jspecify.annotations.NullMarked;
