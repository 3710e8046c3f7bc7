package io.qspace.internal.ra;

import static io.qspace.internal.ra.Values.given;
import static io.qspace.internal.ra.Values.invalid;
import static io.qspace.internal.ra.Values.number;

import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.api.ServiceName;
import io.qspace.internal.delivery.DeliveryPlan;
import io.qspace.internal.delivery.DeliveryPlan.Role;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.selector.Selector;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** Turns activation properties into a delivery plan, or into an error that names the bad one. */
final class Planner {
    private static final int DEFAULT_SESSIONS = 8;
    private static final int MAX_SESSIONS = 1000;
    private static final int MAX_DELAYS = 100;

    private final ActivationProperties spec;

    Planner(ActivationProperties spec) {
        this.spec = spec;
    }

    /** Checks each property on its own. */
    void check() {
        expect("destinationType", spec.getDestinationType(), "((jakarta|javax)\\.jms\\.)?Queue", "jakarta.jms.Queue");
        expect(
                "acknowledgeMode",
                spec.getAcknowledgeMode(),
                "(Auto|Dups[-_]ok)[-_]acknowledge",
                "Auto-acknowledge or Dups-ok-acknowledge");
        expect(
                "subscriptionDurability",
                spec.getSubscriptionDurability(),
                "NonDurable",
                "nothing, as it is for topics");
        expect("subscriptionName", spec.getSubscriptionName(), "", "nothing, as it is for topics");
        destination();
        match();
        concurrency();
        settings();
    }

    DeliveryPlan plan(String consumer, @Nullable Class<?> bean) {
        check();
        String queue = queue(bean);
        UnaryOperator<QueueDefinition> settings = settings();
        // Tried out here, so that a clash is a deployment error even while the space is down.
        QueueDefinition trial = settings.apply(QueueDefinition.named(queue));
        return new DeliveryPlan(consumer, spec.role(), trial.name(), match(), concurrency(), settings);
    }

    /** Returns the space of the factory that {@code connectionFactoryLookup} names. */
    Optional<SpaceUrl> ownSpace() {
        return given(spec.getConnectionFactoryLookup())
                .map(name -> lookUp("connectionFactoryLookup", name, BoundFactory.class, "a QSpace connection factory"))
                .map(BoundFactory::spaceUrl);
    }

    private String queue(@Nullable Class<?> bean) {
        Optional<String> named = destination();
        Optional<String> found = given(spec.getDestinationLookup()).map(Planner::lookUpQueue);
        if (named.isPresent() && found.isPresent() && !named.equals(found)) {
            throw invalid(
                    "destination", named.get(), "destinationLookup names queue " + found.get() + ", so keep only one");
        }
        boolean service = spec.role() == Role.SERVICE;
        return named.or(() -> found)
                .or(() -> Optional.ofNullable(service ? bean : null)
                        .map(type -> type.getAnnotation(ServiceName.class))
                        .map(ServiceName::value))
                .orElseThrow(() -> new QSpaceException(
                        Reason.INVALID_ARGUMENT,
                        "No queue is named; " + (service ? "add @ServiceName, or " : "")
                                + "set the activation property destination or destinationLookup"));
    }

    private Optional<String> destination() {
        Optional<String> name = given(spec.getDestination());
        if (name.isPresent() && name.get().startsWith("java:")) {
            throw invalid("destination", name.get(), "give a queue's own name, or use destinationLookup");
        }
        return name.map(queue -> queueName("destination", queue));
    }

    private Match match() {
        Optional<String> selector = given(spec.getMessageSelector());
        try {
            selector.ifPresent(Selector::parse);
        } catch (QSpaceException e) {
            throw about("messageSelector", e);
        }
        return selector.map(Match::selector).orElseGet(Match::any);
    }

    private int concurrency() {
        return given(spec.getMaxSession())
                .map(text -> number("maxSession", text, 1, MAX_SESSIONS))
                .orElse(DEFAULT_SESSIONS);
    }

    private UnaryOperator<QueueDefinition> settings() {
        Optional<Integer> deliveries =
                given(spec.getMaxDeliveries()).map(text -> number("maxDeliveries", text, 0, Integer.MAX_VALUE));
        Optional<Duration[]> delays = given(spec.getRetryDelayMillis()).map(Planner::delays);
        Optional<String> errors = given(spec.getErrorQueue()).map(name -> queueName("errorQueue", name));
        return current -> {
            QueueDefinition counted = deliveries.map(current::maxDeliveries).orElse(current);
            QueueDefinition delayed = delays.map(
                            all -> counted.retryDelays(all[0], Arrays.copyOfRange(all, 1, all.length)))
                    .orElse(counted);
            return errors.map(delayed::errorQueue).orElse(delayed);
        };
    }

    private static Duration[] delays(String list) {
        String[] entries = list.split(",", -1);
        if (entries.length > MAX_DELAYS) {
            throw invalid("retryDelayMillis", list, "give at most " + MAX_DELAYS + " delays");
        }
        return Arrays.stream(entries)
                .map(entry -> Duration.ofMillis(number("retryDelayMillis", entry, 0, Integer.MAX_VALUE)))
                .toArray(Duration[]::new);
    }

    private static String queueName(String property, String name) {
        try {
            return QueueDefinition.named(name).name();
        } catch (QSpaceException e) {
            throw about(property, e);
        }
    }

    private static String lookUpQueue(String jndiName) {
        try {
            return lookUp("destinationLookup", jndiName, Queue.class, "a jakarta.jms.Queue")
                    .getQueueName();
        } catch (JMSException e) {
            throw invalid("destinationLookup", jndiName, "that queue has no name: " + e.getMessage());
        }
    }

    @SuppressWarnings("BanJNDI") // The name is the deployer's own, and Jakarta Messaging requires the look-up.
    private static <T> T lookUp(String property, String jndiName, Class<T> type, String expected) {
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

    private static void expect(String property, @Nullable String value, String pattern, String expected) {
        given(value).filter(text -> !text.matches("(?i)" + pattern)).ifPresent(text -> {
            throw invalid(property, text, "give " + expected);
        });
    }

    private static QSpaceException about(String property, QSpaceException e) {
        return new QSpaceException(e.reason(), "Property " + property + " is wrong: " + e.getMessage(), e);
    }
}
