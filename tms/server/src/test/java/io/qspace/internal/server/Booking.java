package io.qspace.internal.server;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.api.ServiceName;
import io.qspace.coordinator.Coordinator;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import javax.sql.DataSource;

/** A service as a user would write it: a row, a message in another space, and a reply. */
@ServiceName("BOOK")
public final class Booking implements Service {
    private final DataSource ledger;
    private final QueueSpace depot;

    public Booking(Coordinator coordinator) {
        ledger = coordinator.dataSource("ledger");
        depot = coordinator.space("depot");
    }

    @Override
    public Reply call(Delivery request) {
        try (Connection database = ledger.getConnection();
                PreparedStatement insert = database.prepareStatement("insert into entries values (?)");
                Queues queues = depot.connect()) {
            insert.setString(1, request.text());
            insert.executeUpdate();
            queues.enqueue("SHIP", Envelope.text(request.text()));
            return Reply.success(request.text());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
