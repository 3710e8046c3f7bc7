package io.qspace.internal.ra;

import io.qspace.api.Delivery;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.ra.NativeManagedConnectionFactory;
import io.qspace.se.QueueSpaceClient;
import jakarta.resource.ResourceException;
import jakarta.resource.spi.ManagedConnection;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A started adapter on a real space with queues IN and OUT, and a connection from outside to watch them through. */
abstract class AdapterFixture {
    final Server server = new Server();
    final Coordinator coordinator = server.coordinator;

    @TempDir
    Path directory;

    String url;
    Adapter adapter;
    Queues outside;

    private final List<ManagedConnection> connections = new ArrayList<>();

    @BeforeEach
    final void deploy() throws ResourceException {
        url = urlOf(directory.resolve("space"));
        adapter = server.start(server.adapter(url));
        outside = connect(url);
        outside.define(QueueDefinition.named("IN").maxDeliveries(3).retryDelays(Duration.ZERO));
        outside.define(QueueDefinition.named("OUT"));
    }

    @AfterEach
    final void undeploy() throws ResourceException {
        for (ManagedConnection connection : connections) {
            connection.destroy();
        }
        outside.close();
        server.close();
    }

    String urlOf(Path space) {
        return "qspace:file:" + space;
    }

    static Queues connect(String url) {
        try (var space = QueueSpaceClient.open(url)) {
            return space.connect();
        }
    }

    static Queues handle(PooledConnection connection) throws ResourceException {
        return (Queues) connection.getConnection(null, null);
    }

    static PooledFactory factory(Adapter owner) throws ResourceException {
        var factory = new NativeManagedConnectionFactory();
        factory.setResourceAdapter(owner);
        return factory;
    }

    final PooledConnection connection(PooledFactory factory) throws ResourceException {
        var connection = (PooledConnection) factory.createManagedConnection(null, null);
        connections.add(connection);
        return connection;
    }

    final Delivery take(String queue) {
        return outside.dequeue(queue, Server.WAIT).orElseThrow();
    }
}
