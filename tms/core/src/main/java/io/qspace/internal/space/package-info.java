/** Internal. A running space: sessions, units of work, XA and housekeeping over one state and one log. */
@NullMarked
package io.qspace.internal.space;

import org.jspecify.annotations.NullMarked;
