package io.qspace.itests.demo;

import static org.awaitility.Awaitility.await;

import io.qspace.example.bank.Transfer;
import io.qspace.itests.demo.Evidence.Answered;
import io.qspace.itests.harness.BankClient;
import io.qspace.itests.harness.Build;
import io.qspace.itests.harness.ChildProcess;
import io.qspace.itests.harness.DatabaseRelay;
import io.qspace.itests.harness.Installation;
import io.qspace.itests.harness.Postgres;
import io.qspace.itests.harness.WildFly;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs the unchanged bank under load, kills its server at each {@link Crash}, and audits what is left. */
final class CrashStory implements AutoCloseable {
    private final Path run;
    private final BankDatabase database;
    private final DatabaseRelay relay;
    private final Installation installation;
    private final Customers customers;
    private final Consumer<String> progress;
    private final Set<String> seenInDoubt = new HashSet<>();
    private ChildProcess server;

    private CrashStory(
            Path run, Postgres postgres, DatabaseRelay relay, Installation installation, Consumer<String> progress) {
        this.run = run;
        this.database = new BankDatabase(postgres);
        this.relay = relay;
        this.installation = installation;
        this.customers = new Customers(new BankClient(installation.http()));
        this.progress = progress;
    }

    /** Submits this many everyday transfers, and two more for each crash. */
    static Account tell(Path run, int transfers, Consumer<String> progress) throws IOException, InterruptedException {
        progress.accept("Starting PostgreSQL");
        try (var postgres = Postgres.start(run);
                var relay = new DatabaseRelay(postgres)) {
            progress.accept("Setting up WildFly with qspace.cli, qspace.rar and bank.war");
            Installation wildFly = WildFly.install(run, relay.url());
            wildFly.add(Build.BANK);
            try (var story = new CrashStory(run, postgres, relay, wildFly, progress)) {
                return story.tell(
                        Plan.everydayTransfers(transfers),
                        List.of(Crash.beforeTheDecision(), Crash.afterTheDecision()));
            }
        }
    }

    private Account tell(List<Transfer> everyday, List<Crash> crashes) throws IOException, InterruptedException {
        List<Transfer> all = new ArrayList<>(everyday);
        crashes.forEach(crash -> all.addAll(List.of(crash.prepared(), crash.rejected())));
        database.openAccounts(all);
        database.failOnce(Plan.failingOnce(everyday));
        startServer();

        int share = everyday.size() / (crashes.size() + 1);
        for (int i = 0; i < crashes.size(); i++) {
            killAmid(everyday.subList(i * share, (i + 1) * share), crashes.get(i));
            recoverFrom(crashes.get(i));
        }
        List<Transfer> rest = everyday.subList(crashes.size() * share, everyday.size());
        progress.accept("Submitting the last " + rest.size() + " transfers");
        customers.submit(rest).join();

        progress.accept("Collecting the answers by correlation id");
        customers.collect(all);
        awaitQueueRecovery();
        progress.accept("Stopping the server, and reading the database and the queues");
        server.stop();
        return audit(all);
    }

    private void startServer() throws IOException {
        server = installation.start();
        progress.accept("The server is up, as process " + server.pid());
    }

    private void killAmid(List<Transfer> load, Crash crash) {
        progress.accept("Submitting " + load.size() + " transfers");
        relay.arm(crash.rejectedAt());
        relay.arm(crash.preparedAt());
        List<Transfer> transfers = new ArrayList<>(load);
        transfers.addAll(load.size() / 2, List.of(crash.rejected(), crash.prepared()));
        var submitted = customers.submit(transfers);
        crash.rejectedAt().awaitTripped();
        crash.preparedAt().awaitTripped();
        server.kill();
        progress.accept("SIGKILL, with a transaction prepared and " + crash.moment());
        submitted.join();
    }

    private void recoverFrom(Crash crash) throws IOException {
        database.awaitQuiet();
        List<String> inPostgres = database.postgres().inDoubt();
        SpaceContents space = readSpace();
        progress.accept("Branches in doubt: %d in QSpace, %d in PostgreSQL. Restarting"
                .formatted(space.inDoubt().size(), inPostgres.size()));
        require(!seenInDoubt.containsAll(space.inDoubt()), "The kill left no new QSpace branch in doubt");
        long notices = space.answersTo(crash.rejected().id());
        require(notices == crash.noticesAtDeath(), "The kill left " + notices + " notices of the frozen rejection");
        seenInDoubt.addAll(space.inDoubt());

        startServer();
        database.awaitResolved(inPostgres);
        progress.accept("The server's own recovery has run; repeating the orders that never reached the bank");
        customers.repeatAllBut(database.orders());
    }

    /** A branch that is to roll back holds up no answer, so the answers alone do not show that recovery is over. */
    private void awaitQueueRecovery() {
        await("the server to resolve its QSpace branches")
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions() // A copy of a running space may be torn.
                .until(() -> readSpace().inDoubt().isEmpty());
    }

    private Account audit(List<Transfer> all) throws IOException {
        SpaceContents space = readSpace();
        List<Answered> answers = concat(customers.collected(), space.answers());
        List<String> inDoubt = concat(space.inDoubt(), database.postgres().inDoubt());
        Evidence evidence = new Evidence(
                database.orders(), database.ledger(), database.balances(), answers, space.unprocessed(), inDoubt);
        space.inDoubt().forEach(seenInDoubt::remove);
        return new Account(evidence.orders().size(), database.retried(), seenInDoubt.size(), new Audit(all, evidence));
    }

    private SpaceContents readSpace() throws IOException {
        return SpaceContents.read(installation.spaceDirectory(), run.resolve("space-copy"));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    @Override
    public void close() {
        if (server != null) {
            server.kill();
        }
        customers.close();
    }
}
