/** Internal. The caller's side of a session: which transaction work belongs to, XA, and the native API. */
@NullMarked
package io.qspace.internal.client;

import org.jspecify.annotations.NullMarked;
