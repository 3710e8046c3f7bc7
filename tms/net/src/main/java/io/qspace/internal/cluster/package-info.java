/** The repository manager, which keeps a space informed of its clusters and linked to their members. Internal. */
@NullMarked
package io.qspace.internal.cluster;

import org.jspecify.annotations.NullMarked;
