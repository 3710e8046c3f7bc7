package io.qspace.ra;

import io.qspace.internal.delivery.DeliveryPlan.Role;
import io.qspace.internal.ra.ActivationProperties;

/** The activation properties of a message-driven bean that implements {@link io.qspace.api.Service}. */
public final class ServiceActivationSpec extends ActivationProperties {
    public ServiceActivationSpec() {
        super(Role.SERVICE);
    }
}
