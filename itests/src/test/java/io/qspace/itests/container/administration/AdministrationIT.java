package io.qspace.itests.container.administration;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Administration.ObjectType;
import io.qspace.api.Envelope;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.itests.container.Archives;
import io.qspace.itests.container.Fixture;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.arquillian.container.test.api.OperateOnDeployment;
import org.jboss.arquillian.junit5.container.annotation.ArquillianTest;
import org.jboss.shrinkwrap.api.spec.ResourceAdapterArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** An adapter's script, its MBean and its command queue, inside the server. */
@ArquillianTest
public class AdministrationIT {
    @Deployment(name = "adapter", order = 1, testable = false)
    public static ResourceAdapterArchive adapter() throws IOException {
        Path script = Files.createTempFile("start", ".mqsc");
        script.toFile().deleteOnExit();
        Files.writeString(script, "DEFINE QLOCAL(SCRIPTED) MAXDEPTH(7) REPLACE\nDEFINE QLOCAL(ANSWERS) REPLACE");
        return Archives.adapter(
                "scripted",
                Map.of("url", "qspace:file:${jboss.server.data.dir}/scripted", "script", script.toString()));
    }

    @Deployment(name = "application", order = 2)
    public static WebArchive application() {
        return Archives.forTest(AdministrationIT.class, "scripted");
    }

    @Test
    @OperateOnDeployment("application")
    void theMBeanAndTheCommandQueueChangeWhatTheScriptDefined() throws JMException {
        String url = "qspace:file:" + System.getProperty("jboss.server.data.dir") + "/scripted";

        Object output = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("io.qspace:type=Space,url=" + ObjectName.quote(url)),
                        "mqsc",
                        new Object[] {"ALTER QLOCAL(SCRIPTED) DESCR('by JMX')"},
                        new String[] {String.class.getName()});

        assertThat(output).asString().contains("AMQ8008I");
        try (Queues queues =
                Fixture.lookup("java:/scripted/QueueSpace", QueueSpace.class).connect()) {
            queues.enqueue(
                    "SYSTEM.ADMIN.COMMAND.QUEUE",
                    Envelope.text("ALTER QLOCAL(SCRIPTED) DEFPRTY(2)").replyTo("ANSWERS"));

            assertThat(queues.dequeue("ANSWERS", Fixture.PATIENCE).orElseThrow().text())
                    .contains("AMQ8008I");
            assertThat(queues.administration().inquire(ObjectType.QLOCAL, "SCRIPTED"))
                    .containsEntry("MAXDEPTH", "7")
                    .containsEntry("DESCR", "by JMX")
                    .containsEntry("DEFPRTY", "2");
        }
    }

    @Test
    @OperateOnDeployment("application")
    void theSpaceShowsItsMeasures() throws JMException {
        Object queue = ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("io.qspace:type=Measures,space=\"scripted\""),
                        "queue",
                        new Object[] {"SCRIPTED"},
                        new String[] {String.class.getName()});

        assertThat(((CompositeData) queue).get("depth")).isEqualTo(0L);
    }
}
