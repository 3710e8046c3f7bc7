package io.qspace.coordinator;

import io.qspace.api.Queues;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.testing.Ledger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.sql.XADataSource;

/** The program that the crash tests kill. Its arguments are a site, a database's URL, and what to do. */
final class Victim {
    static final String READY = "ready to be killed";

    private Victim() {}

    public static void main(String[] arguments) throws Exception {
        Site site = new Site(Path.of(arguments[0]));
        XADataSource ledger = Ledger.xaDataSource(arguments[1]);
        switch (arguments[2]) {
            case "move" -> move(site, ledger, arguments[3], arguments[4]);
            case "forward" -> forward(site.with(ledger).start());
            default -> {
                Coordinator coordinator = site.spaces().start();
                coordinator.run(() -> Site.sendToBoth(coordinator, "hello"));
            }
        }
        awaitDeath();
    }

    /** Resources prepare and commit in the order of their first use, so the ledger's place decides who has done so. */
    private static void move(Site site, XADataSource ledger, String order, String moment) {
        Coordinator coordinator = site.with(Hooks.around(ledger, now -> {
                    if (now.equals(moment)) {
                        awaitDeath();
                    }
                }))
                .start();
        coordinator.run(() -> {
            for (String resource : List.of(order.split(" "))) {
                switch (resource) {
                    case "ledger" -> Ledger.insert(coordinator.dataSource("ledger"), "order");
                    case "west" -> Site.send(coordinator, "west", "order");
                    default -> {
                        try (Queues queues = coordinator.space("east").connect()) {
                            var unused = queues.dequeue("IN").orElseThrow();
                        }
                    }
                }
            }
        });
        throw new AssertionError("Never came to " + moment);
    }

    static void forward(Coordinator coordinator) {
        Service service = request -> {
            Ledger.insert(coordinator.dataSource("ledger"), request.text());
            Site.send(coordinator, "west", request.text());
            return Reply.success(request.text());
        };
        coordinator.forward("east", Forwarder.of(service).queue("IN").concurrency(4));
    }

    /** Standard input ends if the test's JVM dies first. */
    private static void awaitDeath() throws IOException {
        System.out.println(READY);
        System.in.readAllBytes();
        Runtime.getRuntime().halt(1);
    }
}
