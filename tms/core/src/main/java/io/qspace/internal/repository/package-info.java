/** What a space knows of its clusters, and how it chooses among their queues. Internal. */
@NullMarked
package io.qspace.internal.repository;

import org.jspecify.annotations.NullMarked;
