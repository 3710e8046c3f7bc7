package io.qspace.internal.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.se.QueueSpaceClient;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Set;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasuresBeanTest {
    private static final String NAME = "io.qspace:type=Measures,space=\"MEASURED\"";

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();

    @TempDir
    Path directory;

    @Test
    void itShowsASpaceInTheJdksOwnTypes() throws JMException {
        try (var space = open("one");
                Queues queues = space.connect()) {
            queues.enqueue("ORDERS", Envelope.text("first"));
            queues.enqueue("ORDERS", Envelope.text("second"));
            queues.enqueue("ORDERS", Envelope.text("third"));
            queues.dequeue("ORDERS");

            assertThat(queue("ORDERS").getAll(new String[] {"depth", "arrived", "left", "retried", "parked"}))
                    .containsExactly(2L, 3L, 1L, 0L, 0L);
            assertThat(((TabularData) attribute("Queues")).containsKey(new Object[] {"ORDERS"}))
                    .isTrue();
            assertThat((Long) attribute("Syncs")).isGreaterThanOrEqualTo(4);
            assertThat((Long) attribute("LogBytes")).isPositive();
            assertThat(attribute("InDoubtBranches")).isEqualTo(0L);
            assertThatThrownBy(() -> queue("ODRERS")).rootCause().hasMessageContaining("no local queue ODRERS");
        }
    }

    @Test
    void twoSpacesOfOneNameHaveABeanEachUntilTheyClose() throws JMException {
        try (var one = open("one");
                var other = open("other")) {
            one.connect().close();
            other.connect().close();

            assertThat(beans()).hasSize(2);
        }

        assertThat(beans()).isEmpty();
    }

    private QueueSpaceClient open(String place) {
        return QueueSpaceClient.open("qspace:file:" + directory.resolve(place) + "?name=MEASURED&autoCreate=true");
    }

    private Set<ObjectName> beans() throws JMException {
        return server.queryNames(new ObjectName(NAME + ",*"), null);
    }

    private Object attribute(String name) throws JMException {
        return server.getAttribute(new ObjectName(NAME), name);
    }

    private CompositeData queue(String name) throws JMException {
        return (CompositeData) server.invoke(
                new ObjectName(NAME), "queue", new Object[] {name}, new String[] {String.class.getName()});
    }
}
