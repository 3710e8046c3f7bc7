package io.qspace.itests.container.badinput;

import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.lookup;
import static io.qspace.itests.container.Fixture.receive;
import static io.qspace.itests.container.Fixture.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Receipt;
import io.qspace.itests.container.Archives;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.nio.file.Path;
import org.jboss.arquillian.container.test.api.Deployer;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.arquillian.test.api.ArquillianResource;
import org.jboss.shrinkwrap.api.spec.ResourceAdapterArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** A misconfigured bean or adapter is refused with its mistake named, and a waiting message is none the worse. */
@ArquillianTest
public class BadDeploymentIT {
    private static final String QUEUE = "BAD.DEPLOYMENTS";

    @Deployment
    public static WebArchive deployment() {
        return Archives.forTest(BadDeploymentIT.class);
    }

    @Deployment(name = "selector", managed = false, testable = false)
    public static WebArchive badSelector() {
        return Archives.withBean("selector", BadSelectorService.class);
    }

    @Deployment(name = "maxSession", managed = false, testable = false)
    public static WebArchive badMaxSession() {
        return Archives.withBean("maxSession", BadMaxSessionService.class);
    }

    @Deployment(name = "url", managed = false, testable = false)
    public static ResourceAdapterArchive badUrl() throws IOException {
        return Archives.adapter("url", "qspace:file:${jboss.server.data.dir}/other?autocreate=true", 0);
    }

    @Deployment(name = "rival", managed = false, testable = false)
    public static ResourceAdapterArchive rival() throws IOException {
        return Archives.adapter("rival", "qspace:file:${jboss.server.data.dir}/qspace", 0);
    }

    @ArquillianResource
    private Deployer deployer;

    @Test
    void aBadSelectorFailsTheDeployment() {
        assertLosesNothing(
                () -> assertThatThrownBy(() -> deployer.deploy("selector")).hasStackTraceContaining("region = = 'EU'"));
    }

    @Test
    void aBadActivationPropertyFailsTheDeployment() {
        assertLosesNothing(() -> assertThatThrownBy(() -> deployer.deploy("maxSession"))
                .hasStackTraceContaining("maxSession is 'many'"));
    }

    @Test
    void aBadUrlFailsTheAdaptersDeployment() {
        assertLosesNothing(() -> assertThatThrownBy(() -> deployer.deploy("url"))
                .hasStackTraceContaining("option 'autocreate' is unknown"));
    }

    @Test
    void aSecondAdapterIsRefusedTheSameDirectory() {
        assertLosesNothing(() -> {
            deployer.deploy("rival");
            try {
                assertThatThrownBy(() -> lookup("java:/rival/ConnectionFactory", ConnectionFactory.class)
                                .createContext())
                        .isInstanceOf(JMSRuntimeException.class)
                        .hasMessageContaining(Path.of(System.getProperty("jboss.server.data.dir"), "qspace")
                                .toString());
            } finally {
                deployer.undeploy("rival");
            }
        });
    }

    private static void assertLosesNothing(Runnable mistake) {
        define(QUEUE);
        Receipt waiting = send(QUEUE, Envelope.empty().property("region", "EU"));

        mistake.run();

        Delivery kept = receive(QUEUE);
        assertThat(kept.id()).isEqualTo(waiting.id());
        assertThat(kept.deliveryCount()).isOne();
    }
}
