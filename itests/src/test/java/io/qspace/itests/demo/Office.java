package io.qspace.itests.demo;

import static org.awaitility.Awaitility.await;

import io.qspace.itests.harness.BankClient;
import io.qspace.itests.harness.Build;
import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.DatabaseRelay;
import io.qspace.itests.harness.Installation;
import io.qspace.itests.harness.Payara;
import io.qspace.itests.harness.Postgres;
import io.qspace.itests.harness.ServerLog;
import io.qspace.itests.harness.WildFly;
import io.qspace.testing.FaultyProxy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** One of the bank's application servers, with its own ways to the shared space and the shared database. */
final class Office implements AutoCloseable {
    enum Make {
        WILDFLY,
        PAYARA,
        /** A WildFly with no application, whose recovery sees the shared space and a database of its own. */
        BARE_WILDFLY
    }

    interface Task {
        void on(Office office) throws IOException, InterruptedException;
    }

    final DatabaseRelay relay;
    final FaultyProxy link;

    private final Path home;
    private final Make make;
    private final String node;
    private final Postgres postgres;
    private final Path keys;
    private Installation installation;
    private Customers customers;
    private volatile ChildProcess server;

    Office(Path home, Make make, String node, Postgres postgres, int spacePort, Path keys) throws IOException {
        this.home = Files.createDirectories(home);
        this.make = make;
        this.node = node;
        this.postgres = postgres;
        this.keys = keys;
        this.relay = new DatabaseRelay(postgres);
        this.link = FaultyProxy.to(spacePort);
    }

    static void together(List<Office> offices, Task task) {
        CompletableFuture.allOf(offices.stream()
                        .map(office -> CompletableFuture.runAsync(
                                () -> office.perform(task), work -> new Thread(work).start()))
                        .toArray(CompletableFuture[]::new))
                .join();
    }

    void install() throws IOException, InterruptedException {
        switch (make) {
            case WILDFLY -> {
                installation = WildFly.install(home, relay.url(), node);
                installation.add(Build.BANK);
            }
            case PAYARA -> {
                installation =
                        Payara.install(home, relay.url(), "server.transaction-service.property.xa-servername=" + node);
                installation.add(Payara.bankIn(home));
            }
            case BARE_WILDFLY -> {
                postgres.execute("create database bare");
                installation = WildFly.install(home, relay.url().replace("/postgres?", "/bare?"), node);
            }
        }
        customers = new Customers(new BankClient(installation.http()));
    }

    /** The URL is all that tells this server from one with a space of its own. */
    void start() throws IOException {
        ServerLog boot = installation.log().fromNow();
        server = installation.start("-Dqspace.url=qspace://127.0.0.1:%d?tlsKeys=%s".formatted(link.port(), keys));
        // When it restarts, Payara answers over HTTP long before it has loaded its applications.
        if (make == Make.PAYARA) {
            boot.awaitText("Loading application [bank] at");
        }
    }

    Customers customers() {
        return customers;
    }

    /** Lets WildFly's periodic recovery run from start to end. Payara has none after its boot. */
    void awaitRecoveryPass() {
        int scans = relay.recoveryScans();
        await("a whole pass of recovery")
                .atMost(Duration.ofMinutes(2))
                .until(() -> make == Make.PAYARA || relay.recoveryScans() >= scans + 3);
    }

    void kill() {
        if (server != null) {
            server.kill();
        }
    }

    @Override
    public void close() throws IOException {
        kill();
        if (customers != null) {
            customers.close();
        }
        link.close();
        relay.close();
    }

    private void perform(Task task) {
        try {
            task.on(this);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
