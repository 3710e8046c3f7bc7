/** Internal. Tuxedo's qmadmin, translated to the space's own commands. */
@NullMarked
package io.qspace.internal.server.qmadmin;

import org.jspecify.annotations.NullMarked;
