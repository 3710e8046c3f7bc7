/** Internal: what {@code qspace serve} runs, and its configuration file. */
@NullMarked
package io.qspace.internal.server.serve;

import org.jspecify.annotations.NullMarked;
