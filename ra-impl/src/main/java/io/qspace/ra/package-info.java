/**
 * The classes that a deployer names in descriptors and annotations. Only their names and their bean properties are
 * public interface; applications do not call them.
 */
@NullMarked
package io.qspace.ra;

import org.jspecify.annotations.NullMarked;
