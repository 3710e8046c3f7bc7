package io.qspace.internal.ra;

import static io.qspace.internal.ra.Values.expect;
import static io.qspace.internal.ra.Values.given;
import static io.qspace.internal.ra.Values.invalid;
import static io.qspace.internal.ra.Values.number;

import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.delivery.DeliveryPlan;
import io.qspace.internal.jms.Address;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.selector.Selector;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns activation properties into a delivery plan, or into an error that names the bad one. */
final class Planner {
    private static final int DEFAULT_SESSIONS = 8;
    private static final int MAX_SESSIONS = 1000;
    private static final int MAX_DELAYS = 100;

    private final ActivationProperties spec;
    private final SourceProperties source;

    Planner(ActivationProperties spec) {
        this.spec = spec;
        this.source = new SourceProperties(spec);
    }

    /** Checks each property on its own. */
    void check() {
        source.check();
        expect(
                "acknowledgeMode",
                spec.getAcknowledgeMode(),
                "(Auto|Dups[-_]ok)[-_]acknowledge",
                "Auto-acknowledge or Dups-ok-acknowledge");
        match();
        concurrency();
        settings();
    }

    DeliveryPlan plan(String consumer, @Nullable Class<?> bean) {
        check();
        Address address = source.address(bean);
        UnaryOperator<QueueDefinition> settings = settings();
        if (address.isTopic()) {
            return new DeliveryPlan(consumer, spec.role(), source.subscription(address), concurrency(), settings);
        }
        // Tried out here, so that a clash is a deployment error even while the space is down.
        QueueDefinition unused = settings.apply(QueueDefinition.named(address.name()));
        return new DeliveryPlan(consumer, spec.role(), address.target(), match(), concurrency(), settings);
    }

    /** Returns the space of the factory that {@code connectionFactoryLookup} names, or else the adapter's. */
    SpaceUrl space(Adapter adapter) {
        return spec.signOn()
                .applyTo(Lookups.factory(spec)
                        .map(BoundFactory::spaceUrl)
                        .orElseGet(() -> adapter.settings().url()));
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

    private static QSpaceException about(String property, QSpaceException e) {
        return new QSpaceException(e.reason(), "Property " + property + " is wrong: " + e.getMessage(), e);
    }
}
