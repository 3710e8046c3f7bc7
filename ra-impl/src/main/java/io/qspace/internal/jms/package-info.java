/**
 * Internal. Jakarta Messaging over the session port. The same classes serve Java SE, entered through {@link
 * io.qspace.internal.jms.StandaloneJms}, and containers, entered through {@link io.qspace.internal.jms.ContainerJms}.
 */
@NullMarked
package io.qspace.internal.jms;

import org.jspecify.annotations.NullMarked;
