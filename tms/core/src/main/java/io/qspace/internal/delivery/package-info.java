/**
 * Internal. The one loop that hands a queue's messages to application code: message-driven beans, services and
 * stand-alone forwarders. It knows no container and no JMS; a {@link io.qspace.internal.delivery.Host} supplies those.
 */
@NullMarked
package io.qspace.internal.delivery;

import org.jspecify.annotations.NullMarked;
