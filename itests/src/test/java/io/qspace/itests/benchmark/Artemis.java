package io.qspace.itests.benchmark;

import io.qspace.itests.harness.Loopback;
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

/** Artemis with the best tuning that we know, and syncing all that QSpace does. */
final class Artemis implements Provider {
    private static final String IN_VM = "vm://0";

    private final ActiveMQXAConnectionFactory factory;
    private final ActiveMQXAConnectionFactory batchFactory;
    private final ActiveMQXAConnectionFactory xaFactory;

    private Artemis(String url, boolean paging) {
        factory = newFactory(url);
        // Outside a transaction, a receive would otherwise be acknowledged later, and a crash would deliver it again.
        factory.setBlockOnAcknowledge(true);
        xaFactory = newFactory(url);
        batchFactory = newFactory(url);
        batchFactory.setConsumerWindowSize(paging ? 1 << 20 : -1);
    }

    static Artemis embedded(Path directory, boolean paging) throws Exception {
        startBroker(directory, IN_VM, paging);
        return new Artemis(IN_VM, paging);
    }

    static Artemis clientOf(int port) {
        return new Artemis(urlOf(port), false);
    }

    static String urlOf(int port) {
        return "tcp://" + Loopback.HOST + ":" + port;
    }

    static void startBroker(Path directory, String url, boolean paging) throws Exception {
        Configuration configuration = new ConfigurationImpl()
                .addAcceptorConfiguration("clients", url)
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
        new EmbeddedActiveMQ().setConfiguration(configuration).start();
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
        return xaFactory;
    }

    private static ActiveMQXAConnectionFactory newFactory(String url) {
        ActiveMQXAConnectionFactory factory = new ActiveMQXAConnectionFactory(url);
        factory.setCacheDestinations(true);
        return factory;
    }
}
