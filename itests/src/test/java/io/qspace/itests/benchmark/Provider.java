package io.qspace.itests.benchmark;

import io.qspace.internal.embedded.FileSpaceProvider;
import io.qspace.internal.net.Endpoint;
import io.qspace.internal.net.TcpListener;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.itests.harness.Loopback;
import io.qspace.jms.QSpaceConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;
import java.util.List;

/** A JMS provider, in this JVM or on a port, with its files in one directory. It runs until the JVM is killed. */
interface Provider {
    List<String> QUEUES = List.of("A", "B", "DEEP");

    static Provider start(String name, Path directory, boolean forBacklog) throws Exception {
        return name.equals(Benchmark.QSPACE)
                ? new QSpace("qspace:file:" + directory)
                : Artemis.embedded(directory, forBacklog);
    }

    /** Starts a provider for clients in other JVMs. */
    static void serve(String name, Path directory, int port) throws Exception {
        if (name.equals(Benchmark.QSPACE)) {
            Space space = Space.open(SpaceUrl.parse("qspace:file:" + directory));
            TcpListener.start(new Endpoint(Loopback.HOST, port), FileSpaceProvider.guestsOf(space));
        } else {
            Artemis.startBroker(directory, Artemis.urlOf(port), false);
        }
    }

    static Provider connect(String name, int port) {
        return name.equals(Benchmark.QSPACE)
                ? new QSpace("qspace://" + Loopback.HOST + ":" + port)
                : Artemis.clientOf(port);
    }

    ConnectionFactory factory();

    /** Returns the factory for a consumer that takes a whole queue in batches. */
    ConnectionFactory batchFactory();

    XAConnectionFactory xaFactory();

    /** QSpace on its defaults. */
    final class QSpace implements Provider {
        private final QSpaceConnectionFactory factory;

        QSpace(String url) {
            factory = new QSpaceConnectionFactory(url + "?autoCreate=true");
        }

        @Override
        public ConnectionFactory factory() {
            return factory;
        }

        @Override
        public ConnectionFactory batchFactory() {
            return factory;
        }

        @Override
        public XAConnectionFactory xaFactory() {
            return factory;
        }
    }
}
