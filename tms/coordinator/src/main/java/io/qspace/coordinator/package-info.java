/** Global transactions over queue spaces and databases in Java SE. Start at {@link io.qspace.coordinator.Coordinator}. */
@NullMarked
package io.qspace.coordinator;

import org.jspecify.annotations.NullMarked;
