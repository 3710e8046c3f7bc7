package io.qspace.internal.ra;

import static io.qspace.internal.model.ObjectKind.ALIAS_QUEUE;
import static io.qspace.internal.model.ObjectKind.LOCAL_QUEUE;
import static io.qspace.internal.model.ObjectKind.MODEL_QUEUE;
import static io.qspace.internal.model.ObjectKind.PROCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.ra.QSpaceQueue;
import jakarta.jms.Message;
import jakarta.resource.spi.InvalidPropertyException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Beans on queues that have IBM MQ's attributes. */
class ScriptedQueueInflowTest extends ListenerFixture {
    private final Logger deliveryLog = Logger.getLogger("io.qspace.internal.delivery.DeliveryLoop");
    private final List<LogRecord> logged = new CopyOnWriteArrayList<>();

    @BeforeEach
    void watchTheLog() {
        deliveryLog.setFilter(logged::add);
    }

    @AfterEach
    void nothingWasWarnedOf() {
        deliveryLog.setFilter(null);
        assertThat(logged)
                .filteredOn(line -> line.getLevel().intValue() > Level.INFO.intValue())
                .extracting(LogRecord::getMessage)
                .isEmpty();
    }

    @Test
    void beanOnAnInitiationQueueIsToldWhichQueueHasWork() throws Exception {
        define(PROCESS, "P", Map.of("APPLICID", "settle"));
        define(LOCAL_QUEUE, "WORK", Map.of("TRIGGER", "YES", "INITQ", BuiltIns.INITIATION_QUEUE, "PROCESS", "P"));
        listen("Destination=" + BuiltIns.INITIATION_QUEUE);

        outside.enqueue("WORK", Envelope.text("job"));

        Message trigger = next();
        assertThat(trigger.getStringProperty("QName")).isEqualTo("WORK");
        assertThat(trigger.getStringProperty("ApplId")).isEqualTo("settle");
    }

    @ParameterizedTest
    @ValueSource(strings = {"NICKNAME", "queue:///IN", "queue://space/NICKNAME?targetClient=1"})
    void beanReadsTheQueueThatItsNameLeadsTo(String name) throws Exception {
        define(ALIAS_QUEUE, "NICKNAME", Map.of("TARGET", "IN"));
        listen("Destination=" + name, "MaxDeliveries=7");

        outside.enqueue("IN", Envelope.text("found"));

        assertThat(nextText()).isEqualTo("found");
        assertThat(attributesOf("IN")).containsEntry("BOTHRESH", "7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"MODEL", "queue://elsewhere/IN"})
    void nameThatOnlyASenderCanUseIsAGoodAdministeredObjectButFailsABean(String name) throws Exception {
        define(MODEL_QUEUE, "MODEL", Map.of());
        var administered = new QSpaceQueue();
        administered.setName(name);
        administered.setResourceAdapter(adapter);

        assertThatThrownBy(() -> listen("Destination=" + name))
                .isInstanceOf(InvalidPropertyException.class)
                .hasMessageContaining(name);
        assertThat(server.working).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"SHARE, NO", "DEFSOPT, EXCL"})
    void exclusiveQueueGetsOneWorker(String attribute, String value) throws Exception {
        define(LOCAL_QUEUE, "SOLO", Map.of(attribute, value));
        for (int i = 0; i < 20; i++) {
            outside.enqueue("SOLO", Envelope.text("m" + i));
        }

        listen("Destination=SOLO", "MaxSession=8");

        for (int i = 0; i < 20; i++) {
            assertThat(nextText()).isEqualTo("m" + i);
            assertThat(server.working).hasSize(1);
        }
    }

    @Test
    void beanWaitsQuietlyWhileGetsAreDisabled() throws Exception {
        define(LOCAL_QUEUE, "GATED", Map.of("GET", "DISABLED"));
        listen("Destination=GATED");

        for (int round = 1; round <= 2; round++) {
            int waits = round;
            Server.await(() -> logged.stream()
                            .filter(line -> line.getMessage().contains(" waits: "))
                            .count()
                    >= waits);
            outside.enqueue("GATED", Envelope.text("held"));
            assertThat(received).isEmpty();

            setGets("ENABLED");
            assertThat(next().getJMSRedelivered()).isFalse();
            Server.await(() -> outside.depth("GATED") == 0);
            setGets("DISABLED");
        }
    }

    @Test
    void deploymentChangesOnlyTheAttributesThatTheBeanSets() throws Exception {
        define(LOCAL_QUEUE, "TUNED", Map.of("MAXDEPTH", "0", "BOQNAME", "TUNED", "SORTBY", "FIFO", "BOTHRESH", "2"));
        Map<String, String> expected = new HashMap<>(attributesOf("TUNED"));

        listen("Destination=TUNED").run();
        assertThat(attributesOf("TUNED")).isEqualTo(expected);

        listen("Destination=TUNED", "RetryDelayMillis=250");
        expected.put("RETRYDLY", "250");
        expected.keySet().removeAll(List.of("ALTDATE", "ALTTIME"));
        assertThat(attributesOf("TUNED")).containsAllEntriesOf(expected);
    }

    private void setGets(String value) {
        administer(new ObjectCommand.Alter(new Definition(LOCAL_QUEUE, "GATED", Map.of("GET", value)), false));
    }

    private Map<String, String> attributesOf(String queue) {
        return administer(new ObjectCommand.Inquire(LOCAL_QUEUE, queue))
                .objects()
                .get(0)
                .definition()
                .attributes();
    }
}
