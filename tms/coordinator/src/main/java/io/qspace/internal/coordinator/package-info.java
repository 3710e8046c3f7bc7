/** Internal: the coordinator's parts, on Narayana and Agroal. */
@NullMarked
package io.qspace.internal.coordinator;

import org.jspecify.annotations.NullMarked;
