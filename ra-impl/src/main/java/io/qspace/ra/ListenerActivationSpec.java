package io.qspace.ra;

import io.qspace.internal.delivery.DeliveryPlan.Role;
import io.qspace.internal.ra.ActivationProperties;

/** The activation properties of a message-driven bean that implements {@link jakarta.jms.MessageListener}. */
public final class ListenerActivationSpec extends ActivationProperties {
    public ListenerActivationSpec() {
        super(Role.LISTENER);
    }
}
