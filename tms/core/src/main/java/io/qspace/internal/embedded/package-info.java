/** Internal. Opens {@code qspace:file:} URLs, with one engine for each directory. */
@NullMarked
package io.qspace.internal.embedded;

import org.jspecify.annotations.NullMarked;
