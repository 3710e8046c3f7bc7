/** The objects that an administrator defines, and their attributes. Internal. */
@NullMarked
package io.qspace.internal.model;

import org.jspecify.annotations.NullMarked;
