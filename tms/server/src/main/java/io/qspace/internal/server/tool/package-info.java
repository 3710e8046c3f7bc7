/** Internal. What the program's commands and shells share. */
@NullMarked
package io.qspace.internal.server.tool;

import org.jspecify.annotations.NullMarked;
