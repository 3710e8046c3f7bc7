package io.qspace.interop;

import io.qspace.jms.QSpaceConnectionFactory;
import io.qspace.se.QueueSpaceClient;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A factory on a real space, for another's client to use. */
abstract class ClientFixture {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    @TempDir
    Path directory;

    QSpaceConnectionFactory qspace;

    @BeforeEach
    final void open() {
        qspace = new QSpaceConnectionFactory(url("space"));
    }

    @AfterEach
    final void close() {
        qspace.close();
    }

    final String url(String space) {
        return "qspace:file:" + directory.resolve(space) + "?autoCreate=true";
    }

    /** Counts committed messages, including any that a transaction has taken and not finished with. */
    final long depth(String queue) {
        try (var space = QueueSpaceClient.open(url("space"));
                var queues = space.connect()) {
            return queues.depth(queue);
        }
    }
}
