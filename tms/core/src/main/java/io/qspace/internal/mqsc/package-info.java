/** Internal. IBM MQ's command language, translated to the port's commands. */
@NullMarked
package io.qspace.internal.mqsc;

import org.jspecify.annotations.NullMarked;
