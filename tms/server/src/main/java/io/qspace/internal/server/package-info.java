/** Internal. The {@code qspace} program. Its commands, options and exit codes are public; these classes are not. */
@NullMarked
package io.qspace.internal.server;

import org.jspecify.annotations.NullMarked;
