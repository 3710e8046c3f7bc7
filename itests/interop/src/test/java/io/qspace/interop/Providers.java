package io.qspace.interop;

import io.qspace.jms.QSpaceConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.transaction.TransactionManager;
import java.nio.file.Path;
import java.util.List;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.jms.bridge.JMSBridge;
import org.apache.activemq.artemis.jms.bridge.QualityOfServiceMode;
import org.apache.activemq.artemis.jms.bridge.impl.JMSBridgeImpl;
import org.apache.activemq.artemis.jms.client.ActiveMQXAConnectionFactory;

/** A space and an Artemis broker, both on disk and in this JVM, and Artemis's bridges from each one's OUT to the other's IN. */
final class Providers implements AutoCloseable {
    static final int BATCH = 10;

    private static final String IN_VM = "vm://0";

    final QSpaceConnectionFactory qspace;
    final ActiveMQXAConnectionFactory artemis = new ActiveMQXAConnectionFactory(IN_VM);

    private final EmbeddedActiveMQ broker = new EmbeddedActiveMQ();

    Providers(Path directory) throws Exception {
        qspace = new QSpaceConnectionFactory("qspace:file:" + directory.resolve("qspace") + "?autoCreate=true");
        Configuration configuration = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setJournalType(JournalType.NIO)
                .setJournalFileSize(1 << 20)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("in-vm", IN_VM);
        configuration.setBrokerInstance(directory.resolve("artemis").toFile());
        broker.setConfiguration(configuration).start();
    }

    List<ConnectionFactory> both() {
        return List.of(qspace, artemis);
    }

    JMSBridge bridgeFrom(ConnectionFactory source, TransactionManager transactions) throws Exception {
        ConnectionFactory target = source.equals(qspace) ? artemis : qspace;
        JMSBridge bridge = new JMSBridgeImpl();
        bridge.setSourceConnectionFactoryFactory(() -> source);
        bridge.setTargetConnectionFactoryFactory(() -> target);
        bridge.setSourceDestinationFactory(() -> queue(source, "OUT"));
        bridge.setTargetDestinationFactory(() -> queue(target, "IN"));
        bridge.setQualityOfServiceMode(QualityOfServiceMode.ONCE_AND_ONLY_ONCE);
        bridge.setTransactionManager(transactions);
        bridge.setMaxBatchSize(BATCH);
        bridge.setMaxBatchTime(-1);
        bridge.setFailureRetryInterval(100);
        bridge.setMaxRetries(-1);
        bridge.start();
        return bridge;
    }

    @Override
    public void close() throws Exception {
        qspace.close();
        artemis.close();
        broker.stop();
    }

    private static Queue queue(ConnectionFactory factory, String name) {
        try (JMSContext jms = factory.createContext()) {
            return jms.createQueue(name);
        }
    }
}
