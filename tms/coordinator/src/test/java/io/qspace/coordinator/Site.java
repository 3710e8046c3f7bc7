package io.qspace.coordinator;

import io.qspace.api.Envelope;
import io.qspace.api.Queues;
import io.qspace.testing.Spaces;
import java.nio.file.Path;
import java.time.Duration;
import javax.sql.XADataSource;

/** The directories of one installation: a log and two spaces. */
record Site(Path root) {
    static final Duration PATIENCE = Duration.ofMinutes(1);

    Path log() {
        return root.resolve("log");
    }

    String east() {
        return Spaces.url(root.resolve("east"));
    }

    String west() {
        return Spaces.url(root.resolve("west"));
    }

    Coordinator.Builder empty() {
        return Coordinator.builder(log()).recoveryInterval(Duration.ofMillis(50));
    }

    Coordinator.Builder spaces() {
        return empty().space("east", east()).space("west", west());
    }

    Coordinator.Builder with(XADataSource ledger) {
        return spaces().dataSource("ledger", ledger);
    }

    static void send(Coordinator coordinator, String space, String text) {
        try (Queues queues = coordinator.space(space).connect()) {
            queues.enqueue("OUT", Envelope.text(text));
        }
    }

    static void sendToBoth(Coordinator coordinator, String text) {
        send(coordinator, "east", text);
        send(coordinator, "west", text);
    }
}
