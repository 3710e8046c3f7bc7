package io.qspace.internal.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.jms.QSpaceConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.resource.spi.InvalidPropertyException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopicInflowTest extends ListenerFixture {
    private static final String NEWS = "Destination=topic://news";
    private static final String DURABLE = "SubscriptionDurability=Durable";
    private static final String NAMED = "SubscriptionName=desk";

    @Test
    void eachBeanGetsEachMessageOnceHoweverManyInstancesItHas() throws Exception {
        AtomicInteger other = new AtomicInteger();
        listen("Destination=news", "DestinationType=jakarta.jms.Topic", "MaxSession=8");
        listen(message -> other.incrementAndGet(), NEWS);

        assertEachOfManyArrivesOnce();
        Server.await(() -> other.get() == 100);
    }

    @Test
    void beansThatNameOneSubscriptionShareItsMessages() throws Exception {
        listen(NEWS, NAMED);
        listen(NEWS, NAMED);

        assertEachOfManyArrivesOnce();
    }

    @Test
    void subscriptionThatIsNotDurableOutlastsAWorkersFailuresAndEndsWithItsBean() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        Runnable undeploy = listen(
                message -> {
                    if (calls.incrementAndGet() < 3) {
                        throw new IllegalStateException("planned");
                    }
                    received.add(message);
                },
                NEWS,
                "MaxSession=1");

        publish("third time");
        assertThat(next().getIntProperty("JMSXDeliveryCount")).isEqualTo(3);
        assertThat(subscriptions()).isOne();

        undeploy.run();
        assertThat(subscriptions()).isZero();
    }

    @Test
    void durableSubscriptionKeepsWhatItsSelectorMatchesBetweenDeployments() throws Exception {
        String[] properties = {NEWS, DURABLE, NAMED, "MessageSelector=urgent"};
        listen(properties).run();
        publish("dull");
        outside.enqueue("topic://news", Envelope.text("kept").property("urgent", true));

        listen(properties);

        assertThat(nextText()).isEqualTo("kept");
        adapter.stop();
        assertThat(received).isEmpty();
    }

    @Test
    void durableSubscriptionsAreTheOnesThatAClientKnowsByTheSameNames() throws Exception {
        listen(NEWS, DURABLE, NAMED).run();
        listen(NEWS, DURABLE, NAMED, "ClientId=office").run();
        publish("for both");

        try (var factory = new QSpaceConnectionFactory(url);
                JMSContext anonymous = factory.createContext();
                JMSContext office = factory.createContext()) {
            office.setClientID("office");
            var topic = office.createTopic("news");
            assertThat(office.createDurableConsumer(topic, "desk").receiveBodyNoWait(String.class))
                    .isEqualTo("for both");
            assertThat(anonymous.createSharedDurableConsumer(topic, "desk").receiveBodyNoWait(String.class))
                    .isEqualTo("for both");
        }
    }

    @Test
    void retrySettingsApplyToTheSubscription() throws Exception {
        listen(
                message -> {
                    throw new IllegalStateException("planned");
                },
                NEWS,
                "MaxDeliveries=2",
                "ErrorQueue=NEWS.ERRORS");

        publish("poison");

        assertThat(take("NEWS.ERRORS").failure().orElseThrow().deliveryCount()).isEqualTo(2);
    }

    @Test
    void durableSubscriptionNeedsAName() {
        assertThatThrownBy(() -> listen(NEWS, DURABLE))
                .isInstanceOf(InvalidPropertyException.class)
                .hasMessageContaining("subscriptionName");
    }

    @Test
    void topicThatIsCalledAQueueFailsTheDeployment() {
        assertThatThrownBy(() -> listen(NEWS, "DestinationType=jakarta.jms.Queue"))
                .isInstanceOf(InvalidPropertyException.class)
                .hasMessageContaining("destinationType");
    }

    @Test
    void failedDeploymentLeavesNoSubscription() {
        assertThatThrownBy(() -> listen(NEWS, "ErrorQueue=SYSTEM.MINE")).hasMessageContaining("SYSTEM.MINE");

        assertThat(subscriptions()).isZero();
    }

    private void assertEachOfManyArrivesOnce() throws Exception {
        List<String> sent = IntStream.range(0, 100).mapToObj(i -> "m" + i).toList();
        outside.begin();
        sent.forEach(this::publish);
        outside.commit();

        List<String> texts = new ArrayList<>();
        while (texts.size() < sent.size()) {
            texts.add(nextText());
        }
        assertThat(texts).containsExactlyInAnyOrderElementsOf(sent);
    }

    private void publish(String text) {
        outside.enqueue("topic://news", Envelope.text(text));
    }

    private long subscriptions() {
        return administer(new ObjectCommand.Inquire(ObjectKind.SUBSCRIPTION, "*")).objects().stream()
                .filter(found -> !found.builtIn())
                .count();
    }
}
