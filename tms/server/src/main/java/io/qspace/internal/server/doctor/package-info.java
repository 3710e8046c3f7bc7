/** Checks an installation for the traps that lose or strand transactions. Internal. */
@NullMarked
package io.qspace.internal.server.doctor;

import org.jspecify.annotations.NullMarked;
