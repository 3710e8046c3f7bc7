package io.qspace.interop;

import static io.qspace.interop.ClientFixture.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.qspace.interop.HaltingBridges.Halt;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.QueueBrowser;
import jakarta.jms.XAJMSContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.stream.IntStream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.apache.activemq.artemis.jms.bridge.JMSBridge;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BridgeIT {
    private static final List<String> TEXTS =
            IntStream.range(0, 10 * Providers.BATCH).mapToObj(i -> "m" + i).toList();

    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void eachMessageCrossesOnceEachWayThoughTheJvmHaltsInMidCommit(Halt halt) throws Exception {
        try (Providers providers = new Providers(directory)) {
            providers.both().forEach(BridgeIT::fill);
        }

        bridgeUntil(halt);

        try (Providers providers = new Providers(directory)) {
            recover(providers);
            int batches = halt == Halt.AFTER_DECISION ? 3 : 2;
            for (ConnectionFactory provider : providers.both()) {
                assertThat(contents(provider, "IN")).hasSize(batches * Providers.BATCH);
            }
            bridgeTheRest(providers);
            for (ConnectionFactory provider : providers.both()) {
                assertThat(contents(provider, "IN")).containsExactlyInAnyOrderElementsOf(TEXTS);
                assertThat(contents(provider, "OUT")).isEmpty();
            }
        }
    }

    private void bridgeUntil(Halt halt) throws Exception {
        Path log = directory.resolve("bridges.log");
        Process bridges = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dio.netty.noUnsafe=false",
                        "-D" + Narayana.STORE_PROPERTY + "=" + Narayana.STORE,
                        "-cp",
                        System.getProperty("java.class.path"),
                        HaltingBridges.class.getName(),
                        directory.toString(),
                        halt.name())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(bridges.waitFor()).as(Files.readString(log)).isEqualTo(HaltingBridges.HALTED);
        } finally {
            bridges.destroyForcibly();
        }
    }

    private static void recover(Providers providers) throws XAException {
        try (XAJMSContext qspace = providers.qspace.createXAContext();
                XAJMSContext artemis = providers.artemis.createXAContext()) {
            assertThat(inDoubt(qspace)).hasSize(2);
            assertThat(inDoubt(artemis)).hasSize(2);
            await().pollInSameThread().atMost(PATIENCE).until(() -> {
                Narayana.recover(qspace.getXAResource(), artemis.getXAResource());
                return inDoubt(qspace).length + inDoubt(artemis).length == 0;
            });
        }
    }

    private static void bridgeTheRest(Providers providers) throws Exception {
        List<JMSBridge> bridges = new ArrayList<>();
        try {
            for (ConnectionFactory source : providers.both()) {
                bridges.add(providers.bridgeFrom(source, Narayana.transactionManager()));
            }
            for (ConnectionFactory target : providers.both()) {
                await().atMost(PATIENCE).until(() -> contents(target, "IN").size() >= TEXTS.size());
            }
        } finally {
            for (JMSBridge bridge : bridges) {
                bridge.stop();
            }
        }
    }

    private static Xid[] inDoubt(XAJMSContext provider) throws XAException {
        return provider.getXAResource().recover(XAResource.TMSTARTRSCAN | XAResource.TMENDRSCAN);
    }

    private static void fill(ConnectionFactory provider) {
        try (JMSContext jms = provider.createContext(JMSContext.SESSION_TRANSACTED)) {
            TEXTS.forEach(text -> jms.createProducer().send(jms.createQueue("OUT"), text));
            jms.commit();
        }
    }

    private static List<String> contents(ConnectionFactory provider, String queue) throws JMSException {
        List<String> texts = new ArrayList<>();
        try (JMSContext jms = provider.createContext();
                QueueBrowser browser = jms.createBrowser(jms.createQueue(queue))) {
            for (Enumeration<?> messages = browser.getEnumeration(); messages.hasMoreElements(); ) {
                texts.add(((Message) messages.nextElement()).getBody(String.class));
            }
        }
        return texts;
    }
}
