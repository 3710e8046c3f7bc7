/** The native API outside a container. */
@NullMarked
package io.qspace.se;

import org.jspecify.annotations.NullMarked;
