package io.qspace.internal.ra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.ra.NativeManagedConnectionFactory;
import io.qspace.ra.QSpaceQueue;
import io.qspace.ra.ServiceActivationSpec;
import jakarta.resource.ResourceException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class AdapterTest extends AdapterFixture {
    @Test
    void adapterWithNoUrlUsesTheDeployersSpaceAndItsStopLeavesThatOpen() throws Exception {
        Adapter forAnnotation = server.start(server.adapter(null));
        handle(connection(factory(forAnnotation))).enqueue("OUT", Envelope.text("a"));

        forAnnotation.stop();

        assertThat(handle(connection(factory(adapter))).depth("OUT")).isEqualTo(1);
    }

    @Test
    void stoppedAdapterOpensNothing() throws Exception {
        PooledConnection late = connection(factory(adapter));
        adapter.stop();

        assertThatThrownBy(() -> handle(late)).hasMessageContaining("has stopped");
        Beans echo = new Beans(coordinator, new InflowTest.Echo());
        assertThatThrownBy(() -> adapter.endpointActivation(echo, new ServiceActivationSpec()))
                .hasMessageContaining("is not running");
    }

    @Test
    void administeredQueueIsCreatedWhetherDeclaredBeforeTheStartOrAfter() throws Exception {
        Adapter early = server.adapter(url);
        queue("BEFORE").setResourceAdapter(early);
        server.start(early);
        queue("AFTER").setResourceAdapter(early);

        assertThat(outside.depth("BEFORE")).isZero();
        assertThat(outside.depth("AFTER")).isZero();
    }

    @Test
    void administeredQueueNeedsAGoodName() {
        assertThatThrownBy(() -> queue(null).setResourceAdapter(adapter)).hasMessageContaining("name=ORDERS");
        assertThatThrownBy(() -> queue("two words").setResourceAdapter(adapter)).hasMessageContaining("two words");
        assertThatThrownBy(() -> queue("SYSTEM.MINE").setResourceAdapter(adapter))
                .hasMessageContaining("SYSTEM.MINE");
    }

    @Test
    void badSettingFailsTheDeployment() {
        var badHold = server.adapter(url);
        badHold.setVisibilityHoldMillis("soon");
        var badFactory = new NativeManagedConnectionFactory();
        badFactory.setUrl(url + "?colour=red");

        assertThatThrownBy(() -> server.start(server.adapter("file:/data")))
                .isInstanceOf(ResourceException.class)
                .hasMessageContaining("file:/data");
        assertThatThrownBy(() -> server.start(badHold)).hasMessageContaining("visibilityHoldMillis");
        assertThatThrownBy(() -> badFactory.setResourceAdapter(adapter)).hasMessageContaining("colour");
    }

    @Test
    void deploymentOnASpaceThatIsDownHealsWhenItAppears() throws Exception {
        Path volume = directory.resolve("volume");
        Adapter waiting = server.adapter("qspace:file:" + volume + "?mustExist=true");
        queue("REPLIES").setResourceAdapter(waiting);
        server.start(waiting);
        var space = (QueueSpace) factory(waiting).createConnectionFactory((mcf, info) -> null);
        assertThatThrownBy(space::connect)
                .isInstanceOfSatisfying(
                        QSpaceException.class, e -> assertThat(e.reason()).isEqualTo(Reason.UNKNOWN_SPACE));
        waiting.endpointActivation(new Beans(coordinator, new InflowTest.Echo()), new ServiceActivationSpec());

        connect("qspace:file:" + directory.resolve("staged")).close();
        Files.move(directory.resolve("staged"), volume);

        Server.await(() -> server.working.size() == 1);
        try (Queues queues = connect("qspace:file:" + volume)) {
            assertThat(queues.depth("REPLIES")).isZero();
            queues.define(QueueDefinition.named("ECHO"));
            queues.enqueue("ECHO", Envelope.text("healed").replyTo("REPLIES"));
            assertThat(queues.dequeue("REPLIES", Server.WAIT).orElseThrow().text())
                    .isEqualTo("healed");
        }
    }

    private static QSpaceQueue queue(String name) {
        var queue = new QSpaceQueue();
        queue.setName(name);
        return queue;
    }
}
