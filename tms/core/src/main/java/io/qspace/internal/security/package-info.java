/** Who may connect, as whom, and what each may do. */
@NullMarked
package io.qspace.internal.security;

import org.jspecify.annotations.NullMarked;
