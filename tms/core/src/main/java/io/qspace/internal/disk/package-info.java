/** Internal. The few file operations that a space needs, behind an interface so that tests can cut the power. */
@NullMarked
package io.qspace.internal.disk;

import org.jspecify.annotations.NullMarked;
