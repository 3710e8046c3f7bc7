package io.qspace.internal.ra;

import static io.qspace.internal.ra.Values.given;
import static io.qspace.internal.ra.Values.invalid;

import io.qspace.internal.jms.Address;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import java.util.Optional;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Follows the activation properties that are JNDI names. */
final class Lookups {
    private Lookups() {}

    static Optional<BoundFactory> factory(ActivationProperties spec) {
        return given(spec.getConnectionFactoryLookup())
                .map(name -> find("connectionFactoryLookup", name, BoundFactory.class, "a QSpace connection factory"));
    }

    static Optional<Address> destination(ActivationProperties spec) {
        return given(spec.getDestinationLookup()).map(name -> {
            try {
                return Address.of(find("destinationLookup", name, Destination.class, "a queue or a topic"));
            } catch (JMSException e) {
                throw invalid("destinationLookup", name, "that destination cannot be read: " + e.getMessage());
            }
        });
    }

    @SuppressWarnings("BanJNDI") // The name is the deployer's own, and Jakarta Messaging requires the look-up.
    private static <T> T find(String property, String jndiName, Class<T> type, String expected) {
        Object found;
        try {
            found = InitialContext.doLookup(jndiName);
        } catch (NamingException e) {
            throw invalid(
                    property, jndiName, "bind %s to that name, which cannot be looked up: %s".formatted(expected, e));
        }
        if (!type.isInstance(found)) {
            throw invalid(property, jndiName, "name %s, and not %s".formatted(expected, found));
        }
        return type.cast(found);
    }
}
