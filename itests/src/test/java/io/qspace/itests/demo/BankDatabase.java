package io.qspace.itests.demo;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.awaitility.Awaitility.await;

import io.qspace.example.bank.Transfer;
import io.qspace.itests.demo.Evidence.Posting;
import io.qspace.itests.harness.Postgres;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The bank's database as its administrator sees it, behind the application's back. */
record BankDatabase(Postgres postgres) {
    void openAccounts(List<Transfer> transfers) {
        postgres.execute(transfers.stream()
                .flatMap(transfer -> Stream.of(transfer.from(), transfer.to()))
                .distinct()
                .map(account -> "('%s', %d)".formatted(account, Plan.OPENING_CENTS))
                .collect(joining(", ", "insert into accounts values ", "")));
    }

    /** Fails each one's first credit, with its debit already made. A sequence counts attempts, as no rollback undoes it. */
    void failOnce(List<Transfer> transfers) {
        postgres.execute(transfers.stream()
                .map(transfer -> "create sequence attempts_" + transfer.id())
                .collect(joining("; ")));
        postgres.execute("""
                create function fail_once() returns trigger language plpgsql as $$
                begin
                    if nextval(to_regclass('attempts_' || new.transfer)) = 1 then
                        raise 'planned failure of %', new.transfer;
                    end if;
                    return new;
                end $$;
                create trigger fail_once before insert on ledger
                    for each row when (new.cents > 0) execute function fail_once()""");
    }

    /** Fails the first attempt to prepare a transfer's postings, when QSpace's branch is prepared already. */
    void vetoOnce(Transfer transfer) {
        postgres.execute("""
                create sequence vetoes;
                create function veto_once() returns trigger language plpgsql as $$
                begin
                    if nextval('vetoes') = 1 then
                        raise 'planned veto';
                    end if;
                    return new;
                end $$;
                create constraint trigger veto_once after insert on ledger initially deferred
                    for each row when (new.account = '%s') execute function veto_once()""".formatted(transfer.from()));
    }

    int retried() {
        return postgres.strings("select sequencename from pg_sequences where last_value > 1")
                .size();
    }

    /** A dead server's last statement may still be running. Those that wait for a lock can never be prepared. */
    void awaitQuiet() {
        String busy = """
                select query from pg_stat_activity
                where backend_type = 'client backend' and pid <> pg_backend_pid()
                    and wait_event_type is distinct from 'Lock'""";
        await("the dead server's sessions to end")
                .atMost(Duration.ofMinutes(1))
                .until(() -> postgres.strings(busy).isEmpty());
    }

    void awaitResolved(List<String> branches) {
        await("the server to resolve " + branches)
                .atMost(Duration.ofMinutes(1))
                .until(() -> Collections.disjoint(postgres.inDoubt(), branches));
    }

    List<String> orders() {
        return postgres.strings("select transfer from orders");
    }

    List<Posting> ledger() {
        return postgres.query(
                "select transfer, account, cents from ledger",
                row -> new Posting(row.getString(1), row.getString(2), row.getLong(3)));
    }

    Map<String, Long> balances() {
        return postgres
                .query("select name, cents from accounts", row -> Map.entry(row.getString(1), row.getLong(2)))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
