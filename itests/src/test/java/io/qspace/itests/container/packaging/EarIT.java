package io.qspace.itests.container.packaging;

import static io.qspace.itests.container.Fixture.define;
import static io.qspace.itests.container.Fixture.lookup;
import static io.qspace.itests.container.Fixture.receive;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.itests.container.Archives;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.EmptyAsset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

@ArquillianTest
public class EarIT {
    @Deployment
    public static EnterpriseArchive deployment() {
        JavaArchive beans = ShrinkWrap.create(JavaArchive.class, "beans.jar")
                .addClass(Greeter.class)
                .addAsManifestResource(EmptyAsset.INSTANCE, "beans.xml");
        WebArchive web = Archives.forTest(EarIT.class);
        web.delete("META-INF/MANIFEST.MF");
        return ShrinkWrap.create(EnterpriseArchive.class, "greetings.ear")
                .setManifest(new StringAsset("Dependencies: deployment.qspace.rar export\n"))
                .addAsModules(beans, web);
    }

    @Test
    void aWebModuleReachesAnEjbModulesBeanThroughTheDefaultProvider() {
        define(Greeter.GREETINGS);

        try (JMSContext jms = lookup("java:comp/DefaultJMSConnectionFactory", ConnectionFactory.class)
                .createContext()) {
            jms.createProducer().send(lookup(Greeter.NAMES, Queue.class), "world");
        }

        assertThat(receive(Greeter.GREETINGS).text()).isEqualTo("hello, world");
    }
}
