package io.qspace.itests.benchmark;

import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressFullMessagePolicy;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQXAConnectionFactory;

/** Artemis in this JVM and on no port, with the best tuning that we know, and syncing all that QSpace does. */
final class Artemis implements Provider {
    private final EmbeddedActiveMQ broker = new EmbeddedActiveMQ();
    private final ActiveMQXAConnectionFactory factory = newFactory();
    private final ActiveMQXAConnectionFactory batchFactory = newFactory();

    Artemis(Path directory, boolean paging) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .addAcceptorConfiguration("in-vm", "vm://0")
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setMaxDiskUsage(-1)
                .setJournalType(JournalType.NIO)
                .setJournalBufferTimeout_NIO(20_000)
                .setJournalMinFiles(16)
                .setThreadPoolMaxSize(2)
                .setJournalDatasync(true)
                .setJournalSyncTransactional(true)
                .setJournalSyncNonTransactional(true);
        configuration.setBrokerInstance(directory.toFile());
        QUEUES.forEach(name ->
                configuration.addQueueConfiguration(QueueConfiguration.of(name).setRoutingType(RoutingType.ANYCAST)));
        if (paging) {
            configuration.addAddressSetting(
                    "#",
                    new AddressSettings()
                            .setAddressFullMessagePolicy(AddressFullMessagePolicy.PAGE)
                            .setMaxSizeBytes(1 << 20));
        }
        batchFactory.setConsumerWindowSize(paging ? 1 << 20 : -1);
        broker.setConfiguration(configuration).start();
    }

    @Override
    public ConnectionFactory factory() {
        return factory;
    }

    @Override
    public ConnectionFactory batchFactory() {
        return batchFactory;
    }

    @Override
    public XAConnectionFactory xaFactory() {
        return factory;
    }

    private static ActiveMQXAConnectionFactory newFactory() {
        ActiveMQXAConnectionFactory factory = new ActiveMQXAConnectionFactory("vm://0");
        factory.setCacheDestinations(true);
        // Without this a receive is acknowledged later, and a crash delivers it again.
        factory.setBlockOnAcknowledge(true);
        return factory;
    }
}
