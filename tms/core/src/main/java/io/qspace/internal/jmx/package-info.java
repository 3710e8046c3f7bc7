/** Shows a space's measures as an MBean. */
@NullMarked
package io.qspace.internal.jmx;

import org.jspecify.annotations.NullMarked;
