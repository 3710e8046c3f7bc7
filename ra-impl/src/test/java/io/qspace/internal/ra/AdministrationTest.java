package io.qspace.internal.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Administration;
import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.ra.QSpaceResourceAdapter;
import jakarta.resource.ResourceException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.Map;
import javax.management.JMException;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class AdministrationTest extends AdapterFixture {
    private final MBeanServer beans = ManagementFactory.getPlatformMBeanServer();

    @Test
    void theMBeanDefinesInquiresSetsAndDeletes() throws JMException {
        SpaceAdministrationMBean bean = JMX.newMBeanProxy(beans, beanName(), SpaceAdministrationMBean.class);

        bean.define("QLOCAL", "NEW", Map.of("MAXDEPTH", "3"));
        bean.set("qlocal", "NEW", "PUT", "DISABLED");

        assertThat(bean.inquire("QLOCAL", "NEW")).containsEntry("MAXDEPTH", "3").containsEntry("PUT", "DISABLED");
        assertThat(bean.mqsc("DISPLAY QLOCAL(NEW) PUT")).contains("PUT(DISABLED)");
        bean.delete("QLOCAL", "NEW");
        assertThat(bean.names("QLOCAL", "N*")).isEmpty();
        assertThatThrownBy(() -> bean.mqsc("CLEAR QLOCAL(NEW)")).hasMessageContaining("AMQ8147E");
        assertThatThrownBy(() -> bean.delete("QUEUE", "IN")).hasMessageContaining("give one of");
        assertThatThrownBy(() -> bean.delete("QLOCAL", "NEW"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasNoCause();
    }

    @Test
    void theMBeanEndsWithTheAdapterThatRegisteredIt() throws Exception {
        server.start(server.adapter(url)).stop();
        assertThat(beans.isRegistered(beanName())).isTrue();

        adapter.stop();

        assertThat(beans.isRegistered(beanName())).isFalse();
    }

    @Test
    void theScriptIsAppliedOnceAndARefusedCommandStopsNothing() throws Exception {
        outside.enqueue("IN", Envelope.text("old"));
        server.start(scripted("DEFINE QLOCAL(OUT)\nCLEAR QLOCAL(IN)"));
        assertThat(outside.depth("IN")).isZero();
        outside.enqueue("IN", Envelope.text("new"));

        server.start(scripted("DEFINE QLOCAL(OUT)\nCLEAR QLOCAL(IN)"));

        assertThat(outside.depth("IN")).isOne();
    }

    @Test
    void aScriptThatCannotBeParsedOrReadFailsTheDeploymentAndNoneOfItRuns() throws IOException {
        QSpaceResourceAdapter broken = scripted("DELETE QLOCAL(IN)\nDEFINE QLOCAL(A) MAXDEPT(1)");

        assertThatThrownBy(() -> server.start(broken))
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("start.mqsc", "Line 2, column 18", "did you mean MAXDEPTH?");
        assertThat(outside.depth("IN")).isZero();
        broken.setScript(directory.resolve("missing.mqsc").toString());
        assertThatThrownBy(() -> server.start(broken)).hasMessageContainingAll("Cannot read", "missing.mqsc");
    }

    @Test
    void theScriptWaitsForASpaceThatIsNotThereYet() throws Exception {
        String later = "qspace:file:" + directory.resolve("later");
        QSpaceResourceAdapter waiting = scripted("DEFINE QLOCAL(A)");
        waiting.setUrl(later + "?mustExist=true");
        server.start(waiting);

        try (Queues queues = connect(later)) {
            Server.await(() -> !queues.administration()
                    .names(Administration.ObjectType.QLOCAL, "A")
                    .isEmpty());
        }
    }

    private QSpaceResourceAdapter scripted(String script) throws IOException {
        QSpaceResourceAdapter scripted = server.adapter(url);
        scripted.setScript(
                Files.writeString(directory.resolve("start.mqsc"), script).toString());
        return scripted;
    }

    private ObjectName beanName() throws JMException {
        return new ObjectName("io.qspace:type=Space,url=" + ObjectName.quote(url));
    }
}
