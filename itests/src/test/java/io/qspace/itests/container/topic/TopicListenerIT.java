package io.qspace.itests.container.topic;

import static io.qspace.itests.container.Fixture.eventually;
import static io.qspace.itests.container.Fixture.lookup;
import static io.qspace.itests.container.Fixture.notes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.itests.container.Archives;
import jakarta.inject.Inject;
import jakarta.jms.JMSException;
import jakarta.jms.QueueConnectionFactory;
import jakarta.jms.TopicConnection;
import jakarta.jms.TopicConnectionFactory;
import jakarta.jms.TopicSession;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class TopicListenerIT {
    @Deployment
    public static WebArchive residents() {
        return Archives.forTest(TopicListenerIT.class)
                .addClasses(Definitions.class, Noting.class, Private.class, Left.class, Right.class, Resident.class);
    }

    @Deployment(name = "visitor", managed = false, testable = false)
    public static WebArchive visitor() {
        return Archives.withBean("visitor", Visitor.class).addClass(Noting.class);
    }

    @ArquillianResource
    private Deployer deployer;

    @Inject
    private Definitions publisher;

    @Test
    void eachSubscriptionGetsEachCommittedMessageOnce() {
        publisher.publishAndRollBack("withdrawn");
        for (int i = 0; i < 20; i++) {
            publisher.publish("price", false);
        }

        eventually().untilAsserted(() -> {
            assertThat(notes("Private price")).isEqualTo(20);
            assertThat(notes("Resident price")).isEqualTo(20);
            assertThat(notes("Left price") + notes("Right price")).isEqualTo(20);
        });
        assertThat(notes("Private withdrawn")).isZero();
    }

    @Test
    void aDurableSubscriptionCollectsWhileItsBeanIsUndeployed() {
        deployer.deploy("visitor");
        deployer.undeploy("visitor");
        publisher.publish("unwanted", false);
        publisher.publish("missed", true);
        assertThat(notes("Visitor missed")).isZero();

        deployer.deploy("visitor");
        eventually().until(() -> notes("Visitor missed") == 1);
        deployer.undeploy("visitor");

        assertThat(notes("Visitor unwanted")).isZero();
    }

    @Test
    void aBeanSubscribesUnderTheClientIdOfItsFactory() throws JMSException {
        try (TopicConnection connection =
                lookup(Definitions.TOPIC_FACTORY, TopicConnectionFactory.class).createTopicConnection()) {
            TopicSession session = connection.createTopicSession(false, TopicSession.AUTO_ACKNOWLEDGE);

            assertThat(connection.getClientID()).isEqualTo("shop");
            assertThatThrownBy(() -> session.unsubscribe("resident"))
                    .hasMessageContaining("shop:resident has a subscriber");
        }
    }

    @Test
    void aFactoryDefinedWithNoClientIdHasNone() throws JMSException {
        try (var connection =
                lookup(Definitions.QUEUE_FACTORY, QueueConnectionFactory.class).createQueueConnection()) {
            assertThat(connection.getClientID()).isNull();
        }
    }
}
