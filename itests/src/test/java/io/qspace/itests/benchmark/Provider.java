package io.qspace.itests.benchmark;

import io.qspace.jms.QSpaceConnectionFactory;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.XAConnectionFactory;
import java.nio.file.Path;
import java.util.List;

/** A JMS provider inside this JVM, with its files in one directory. It runs until the JVM is killed. */
interface Provider {
    List<String> QUEUES = List.of("A", "B", "DEEP");

    static Provider start(String name, Path directory, boolean forBacklog) throws Exception {
        return name.equals(Benchmark.QSPACE) ? new QSpace(directory) : new Artemis(directory, forBacklog);
    }

    ConnectionFactory factory();

    /** Returns the factory for a consumer that takes a whole queue in batches. */
    ConnectionFactory batchFactory();

    XAConnectionFactory xaFactory();

    /** QSpace on its defaults. */
    final class QSpace implements Provider {
        private final QSpaceConnectionFactory factory;

        QSpace(Path directory) {
            factory = new QSpaceConnectionFactory("qspace:file:" + directory + "?autoCreate=true");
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
