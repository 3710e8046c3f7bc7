package io.qspace.internal.ra;

import static io.qspace.internal.port.Address.QUEUE_SCHEME;
import static io.qspace.internal.port.Address.TOPIC_SCHEME;
import static io.qspace.internal.ra.Values.expect;
import static io.qspace.internal.ra.Values.given;
import static io.qspace.internal.ra.Values.invalid;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.ServiceName;
import io.qspace.internal.delivery.DeliveryPlan.Role;
import io.qspace.internal.jms.Address;
import io.qspace.internal.jms.Subscription;
import io.qspace.internal.port.TopicCommand;
import jakarta.jms.JMSException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the activation properties that say which queue or subscription a bean's messages come from. */
final class SourceProperties {
    private static final String PACKAGE = "((jakarta|javax)\\.jms\\.)?";

    private final ActivationProperties spec;

    SourceProperties(ActivationProperties spec) {
        this.spec = spec;
    }

    /** Checks each property on its own. */
    void check() {
        expect(
                "destinationType",
                spec.getDestinationType(),
                PACKAGE + "(Queue|Topic)",
                "jakarta.jms.Queue or jakarta.jms.Topic");
        expect("subscriptionDurability", spec.getSubscriptionDurability(), "(Non)?Durable", "Durable or NonDurable");
        if (given(spec.getDestinationLookup()).isEmpty()) {
            named(false);
        }
    }

    Address address(@Nullable Class<?> bean) {
        Optional<Address> found = Lookups.destination(spec);
        Optional<Address> named = named(found.filter(Address::isTopic).isPresent());
        if (named.isPresent()
                && found.isPresent()
                && !named.get().target().equals(found.get().target())) {
            throw invalid(
                    "destination",
                    named.get().toString(),
                    "destinationLookup names " + found.get().target() + ", so keep only one");
        }
        Address address = named.or(() -> found).orElseGet(() -> ofService(bean));
        String kind = address.isTopic() ? "Topic" : "Queue";
        expect("destinationType", spec.getDestinationType(), PACKAGE + kind, "jakarta.jms." + kind + " for " + address);
        if (!address.isTopic()) {
            String advice = "nothing for queue " + address + ", or set destinationType to jakarta.jms.Topic";
            expect("subscriptionDurability", spec.getSubscriptionDurability(), "NonDurable", advice);
            expect("subscriptionName", spec.getSubscriptionName(), "", advice);
        }
        return address;
    }

    /** The standard leaves open whether a bean's subscription is shared. It is if its name alone identifies it. */
    TopicCommand.Subscribe subscription(Address topic) {
        Optional<String> name = given(spec.getSubscriptionName());
        Optional<String> clientId =
                given(spec.getClientId()).or(() -> Lookups.factory(spec).flatMap(BoundFactory::clientId));
        Subscription kind;
        if (given(spec.getSubscriptionDurability())
                .filter("Durable"::equalsIgnoreCase)
                .isEmpty()) {
            kind = name.isPresent() ? Subscription.SHARED : Subscription.PRIVATE;
        } else if (name.isPresent()) {
            kind = clientId.isPresent() ? Subscription.DURABLE : Subscription.SHARED_DURABLE;
        } else {
            throw invalid("subscriptionName", "", "give the durable subscription a name");
        }
        try {
            String selector = given(spec.getMessageSelector()).orElse(null);
            return kind.subscribe(topic, clientId.orElse(null), name.orElse(null), selector, "");
        } catch (JMSException e) {
            throw invalid("destination", topic.toString(), String.valueOf(e.getMessage()));
        }
    }

    private Optional<Address> named(boolean topicByDefault) {
        boolean plainIsTopic = given(spec.getDestinationType())
                .map(type -> type.matches("(?i).*Topic"))
                .orElse(topicByDefault);
        return given(spec.getDestination()).map(name -> {
            if (name.startsWith("java:")) {
                throw invalid("destination", name, "give a queue's or topic's own name, or use destinationLookup");
            }
            try {
                return name.startsWith(TOPIC_SCHEME) || (plainIsTopic && !name.startsWith(QUEUE_SCHEME))
                        ? Address.ofTopic(name)
                        : Address.ofQueue(name);
            } catch (JMSException e) {
                throw invalid("destination", name, String.valueOf(e.getMessage()));
            }
        });
    }

    private Address ofService(@Nullable Class<?> bean) {
        boolean service = spec.role() == Role.SERVICE;
        ServiceName name = service && bean != null ? bean.getAnnotation(ServiceName.class) : null;
        if (name == null) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "No queue is named; " + (service ? "add @ServiceName, or " : "")
                            + "set the activation property destination or destinationLookup");
        }
        try {
            return Address.ofQueue(name.value());
        } catch (JMSException e) {
            throw new QSpaceException(Reason.INVALID_NAME, "@ServiceName is wrong: " + e.getMessage(), e);
        }
    }
}
