package io.qspace.itests.demo;

import static java.util.concurrent.CompletableFuture.runAsync;

import io.qspace.example.bank.Answer.Status;
import io.qspace.example.bank.Transfer;
import io.qspace.itests.demo.Evidence.Answered;
import io.qspace.itests.harness.BankClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The bank's customers, several at the counter at once. They never repeat a transfer that the bank acknowledged. */
final class Customers implements AutoCloseable {
    private static final int AT_ONCE = 4;
    private static final Duration GIVE_UP_AFTER = Duration.ofSeconds(45);

    private final BankClient bank;
    private final ExecutorService counters = Executors.newFixedThreadPool(AT_ONCE);
    private final Queue<Transfer> unacknowledged = new ConcurrentLinkedQueue<>();
    private final Queue<Answered> collected = new ConcurrentLinkedQueue<>();

    Customers(BankClient bank) {
        this.bank = bank;
    }

    /** The result completes when each transfer has been tried once, in order. */
    CompletableFuture<Void> submit(List<Transfer> transfers) {
        return atTheCounters(transfers, this::submit);
    }

    /** The same, where the bank may answer with an error, which is no receipt either. */
    CompletableFuture<Void> submitAmidFaults(List<Transfer> transfers) {
        return atTheCounters(transfers, transfer -> {
            try {
                submit(transfer);
            } catch (IllegalStateException refused) {
                unacknowledged.add(transfer);
            }
        });
    }

    /** Repeats those that a crash cut off and that left no order, as a customer who saw no receipt would. */
    void repeatAllBut(List<String> ordered) {
        List<Transfer> missing = Stream.generate(unacknowledged::poll)
                .takeWhile(transfer -> transfer != null)
                .filter(transfer -> !ordered.contains(transfer.id()))
                .toList();
        submit(missing).join();
    }

    /** Dequeues each answer by its correlation id. Gives up once none has come for long; the audit then says which. */
    void collect(List<Transfer> transfers) throws IOException, InterruptedException {
        Queue<Transfer> waiting = new ArrayDeque<>(transfers);
        Instant lastAnswer = Instant.now();
        while (!waiting.isEmpty() && Instant.now().isBefore(lastAnswer.plus(GIVE_UP_AFTER))) {
            Transfer transfer = waiting.remove();
            Optional<Status> status = bank.collect(transfer);
            if (status.isPresent()) {
                collected.add(new Answered(transfer.id(), status.get()));
                lastAnswer = Instant.now();
            } else {
                waiting.add(transfer);
            }
        }
    }

    List<Answered> collected() {
        return new ArrayList<>(collected);
    }

    @Override
    public void close() {
        counters.shutdownNow();
    }

    private CompletableFuture<Void> atTheCounters(List<Transfer> transfers, Consumer<Transfer> visit) {
        return CompletableFuture.allOf(transfers.stream()
                .map(transfer -> runAsync(() -> visit.accept(transfer), counters))
                .toArray(CompletableFuture[]::new));
    }

    private void submit(Transfer transfer) {
        try {
            bank.submit(transfer);
        } catch (IOException serverDied) {
            unacknowledged.add(transfer);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
