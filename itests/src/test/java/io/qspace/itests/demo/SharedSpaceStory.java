package io.qspace.itests.demo;

import static io.qspace.example.bank.Answer.Status.APPLIED;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.example.bank.Transfer;
import io.qspace.itests.harness.Postgres;
import io.qspace.itests.harness.SpaceServer;
import io.qspace.itests.harness.Tripwire;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * Two servers run the bank on one remote space. The space and one server are killed under load, while each server has
 * transactions frozen with their QSpace branches prepared.
 */
final class SharedSpaceStory {
    private static final int BATCH = 20;

    private final SpaceServer space;
    private final BankDatabase database;
    private final Office victim;
    private final Office survivor;

    private final List<Transfer> everyday = Plan.everydayTransfers(4 * BATCH);
    private final List<Transfer> asked = new ArrayList<>(everyday);
    private final List<String> frozen = new ArrayList<>();
    private final List<CompletableFuture<Void>> visits = new ArrayList<>();
    private int used;

    /** A transaction that stands still, and its branch in the space. */
    private record Frozen(Tripwire at, String branch) {}

    SharedSpaceStory(SpaceServer space, Postgres postgres, Office victim, Office survivor) {
        this.space = space;
        this.database = new BankDatabase(postgres);
        this.victim = victim;
        this.survivor = survivor;
    }

    /** The twins are further servers, which have been given the survivor's node identifier by mistake. */
    Audit tell(Path run, List<Office> twins) throws IOException, InterruptedException {
        Transfer held = apart("held");
        Transfer committing = apart("committing");
        Transfer vetoed = apart("vetoed");
        Transfer decided = apart("decided");
        Transfer undecided = apart("undecided");
        Transfer healed = apart("healed");
        // Each on accounts of its own, or the rows that the victim leaves locked could stall the survivor.
        List<Transfer> load = IntStream.range(0, 2 * BATCH)
                .mapToObj(number -> apart("load" + number))
                .toList();
        database.openAccounts(asked);
        database.vetoOnce(vetoed);
        serveAlone(survivor, victim);
        Frozen live = freezeTeller(survivor, held);
        Frozen toCommit = freezeTeller(survivor, committing);
        Frozen toRollBack = freezeService(survivor, vetoed);
        serveAlone(victim, survivor);
        List<String> victims = List.of(freezeTeller(victim, decided).branch, freezeService(victim, undecided).branch);
        survivor.link.heal();

        killAmid(load);
        toCommit.at.resume();
        toRollBack.at.resume();
        space.start();

        await("the survivor to settle what it could not while the space was down")
                .untilAsserted(() -> assertThat(space.inDoubt()).doesNotContain(toCommit.branch, toRollBack.branch));
        // Its pool and its service work again, with no error for the first customer.
        serve(survivor, List.of(healed));
        survivor.awaitRecoveryPass();
        assertThat(space.inDoubt()).as("the survivor leaves the victim's alone").containsAll(victims);

        List<Office> newcomers =
                Stream.concat(Stream.of(victim), twins.stream()).toList();
        Office.together(newcomers, Office::start);
        await("the victim to settle its own")
                .untilAsserted(() -> assertThat(space.inDoubt()).doesNotContainAnyElementsOf(victims));
        Office.together(newcomers, Office::awaitRecoveryPass);
        assertThat(space.inDoubt()).as("the others leave the survivor's alone").contains(live.branch);

        live.at.resume();
        visits.forEach(CompletableFuture::join);
        return finish(run);
    }

    /** With the other's link cut, this server's service gets every request. */
    private void serveAlone(Office office, Office other) throws IOException, InterruptedException {
        other.link.refuse();
        other.link.cut();
        office.link.heal();
        // One at first, since Payara opens its transaction log without a lock.
        serve(office, next(1));
        serve(office, next(BATCH - 1));
    }

    private void serve(Office office, List<Transfer> transfers) throws IOException, InterruptedException {
        int before = office.customers().collected().size();
        office.customers().submit(transfers).join();
        office.customers().collect(transfers);
        assertThat(office.customers().collected()).hasSize(before + transfers.size());
    }

    /** The teller's transaction has been decided, and the database comes first in it. */
    private Frozen freezeTeller(Office office, Transfer transfer) {
        return freeze(office, transfer, Tripwire.after("COMMIT PREPARED", "insert into orders", transfer.from()));
    }

    /** The service's transaction is undecided, and the space comes first in it. */
    private Frozen freezeService(Office office, Transfer transfer) {
        return freeze(office, transfer, Tripwire.after("PREPARE TRANSACTION", "insert into ledger", transfer.from()));
    }

    private Frozen freeze(Office office, Transfer transfer, Tripwire tripwire) {
        office.relay.arm(tripwire);
        visits.add(office.customers().submitAmidFaults(List.of(transfer)));
        tripwire.awaitTripped();
        List<String> fresh = await("one more branch in doubt")
                .until(
                        () -> space.inDoubt().stream()
                                .filter(branch -> !frozen.contains(branch))
                                .toList(),
                        branches -> branches.size() == 1);
        frozen.addAll(fresh);
        return new Frozen(tripwire, fresh.get(0));
    }

    private void killAmid(List<Transfer> load) {
        int postings = database.ledger().size();
        visits.add(victim.customers().submitAmidFaults(load.subList(0, BATCH)));
        visits.add(survivor.customers().submitAmidFaults(load.subList(BATCH, load.size())));
        await("the load to flow")
                .pollInterval(Duration.ofMillis(10))
                .until(() -> database.ledger().size() > postings);
        space.kill();
        victim.kill();
    }

    private Audit finish(Path run) throws IOException, InterruptedException {
        awaitNothingInDoubt();
        for (Office office : List.of(victim, survivor)) {
            office.customers().repeatAllBut(database.orders());
            office.customers().submit(next(BATCH)).join();
        }
        List<String> answered = answers().map(Evidence.Answered::transfer).toList();
        victim.customers()
                .collect(asked.stream()
                        .filter(transfer -> !answered.contains(transfer.id()))
                        .toList());
        awaitNothingInDoubt();
        space.stop();
        SpaceContents left = SpaceContents.read(space.directory(), run.resolve("space-copy"));
        return new Audit(
                asked,
                new Evidence(
                        database.orders(),
                        database.ledger(),
                        database.balances(),
                        Stream.concat(answers(), left.answers().stream()).toList(),
                        left.unprocessed(),
                        left.inDoubt()));
    }

    private void awaitNothingInDoubt() {
        await("recovery to end").untilAsserted(() -> {
            assertThat(space.inDoubt()).isEmpty();
            assertThat(database.postgres().inDoubt()).isEmpty();
        });
    }

    private Stream<Evidence.Answered> answers() {
        return Stream.of(victim, survivor).flatMap(office -> office.customers().collected().stream());
    }

    private List<Transfer> next(int count) {
        used += count;
        return everyday.subList(used - count, used);
    }

    private Transfer apart(String id) {
        Transfer transfer = Plan.apart(id, APPLIED);
        asked.add(transfer);
        return transfer;
    }

    private static ConditionFactory await(String what) {
        return Awaitility.await(what).pollInSameThread().atMost(Duration.ofMinutes(2));
    }
}
