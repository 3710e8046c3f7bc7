package io.qspace.itests.container.redeployment;

import static io.qspace.itests.container.Fixture.awaitEmpty;
import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.depth;
import static io.qspace.itests.container.Fixture.eventually;
import static io.qspace.itests.container.Fixture.notes;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.itests.container.Archives;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** One service is redeployed again and again in mid-delivery, beside another that stays. */
@ArquillianTest
public class ListenerRedeploymentIT {
    private static final String REPLIES = "REDEPLOY.REPLIES";
    private static final int ROUNDS = 4;
    private static final int BACKLOG = 300;

    @Deployment
    public static WebArchive steady() {
        return Archives.forTest(ListenerRedeploymentIT.class).addClasses(Steady.class);
    }

    @Deployment(name = "restless", managed = false, testable = false)
    public static WebArchive restless() {
        return Archives.withBean("restless", RestlessService.class);
    }

    @ArquillianResource
    private Deployer deployer;

    @Test
    void eachRequestTakesEffectOnceAndTheOtherServiceRunsOn() {
        define(REPLIES, "RESTLESS");
        for (int round = 1; round <= ROUNDS; round++) {
            int before = notes("restless");
            for (int i = 0; i < BACKLOG; i++) {
                send("RESTLESS", Envelope.text("restless"));
            }
            assertThat(notes("restless")).as("work done while undeployed").isEqualTo(before);

            deployer.deploy("restless");
            eventually().until(() -> notes("restless") > before);
            assertTheSteadyServiceAnswers("deployed " + round);
            deployer.undeploy("restless");

            assertTheSteadyServiceAnswers("undeployed " + round);
            assertThat(notes("restless") + depth("RESTLESS")).isEqualTo((long) round * BACKLOG);
        }

        deployer.deploy("restless");
        awaitEmpty("RESTLESS");
        deployer.undeploy("restless");
        assertThat(notes("restless")).isEqualTo(ROUNDS * BACKLOG);
    }

    private static void assertTheSteadyServiceAnswers(String text) {
        send("STEADY", Envelope.text(text).replyTo(REPLIES));
        assertThat(receive(REPLIES).text()).isEqualTo(text);
    }
}
