package io.qspace.internal.server.failover;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.coordinator.Coordinator;
import io.qspace.internal.server.failover.History.Answer;
import io.qspace.testing.Background;
import io.qspace.testing.Ledger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import javax.transaction.xa.XAResource;

/** Clients that send and receive transfers without pause, whatever befalls the space, and record what they are told. */
final class Bank implements AutoCloseable {
    static final String TRANSFERS = "TRANSFERS";
    static final String RECEIPTS = "RECEIPTS";
    static final String DEBIT = "debit ";
    static final String CREDIT = "credit ";

    /** Keeps the senders from running away from the receivers. */
    private static final int MOST_AHEAD = 200;

    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    final History history = new History();

    private final Coordinator coordinator;
    private final AtomicLong numbers = new AtomicLong();
    private final AtomicLong ahead = new AtomicLong();
    private final List<Background<?>> senders = new ArrayList<>();
    private final List<Background<?>> receivers = new ArrayList<>();
    private volatile boolean sending = true;
    private volatile boolean receiving = true;
    private volatile Watch watch = new Watch(0, new CompletableFuture<>());

    private record Watch(long sinceNanos, CompletableFuture<Long> acknowledgedAtNanos) {}

    Bank(Path log, String space, String database) {
        coordinator = Coordinator.builder(log)
                .space("bank", space)
                .dataSource("ledger", Ledger.xaDataSource(database))
                .recoveryInterval(Duration.ofMillis(500))
                .start();
        senders.add(repeat(() -> sending, this::sendWithDebit));
        senders.add(repeat(() -> sending, this::sendAlone));
        for (int i = 0; i < 3; i++) {
            receivers.add(repeat(() -> receiving, this::receive));
        }
    }

    /** Returns when the first transfer that is begun from now on is acknowledged. */
    CompletableFuture<Long> nextAcknowledgement() {
        watch = new Watch(System.nanoTime(), new CompletableFuture<>());
        return watch.acknowledgedAtNanos();
    }

    /** Sends a transfer with a debit, in a transaction that has one more resource, which is prepared last. */
    Answer sendWith(XAResource last) {
        return send(
                true,
                transfer -> coordinator.run(() -> {
                    enqueueAndDebit(transfer);
                    coordinator.transactionManager().getTransaction().enlistResource(last);
                }));
    }

    void stopSending() {
        sending = false;
        senders.forEach(Background::result);
    }

    void stopReceiving() {
        receiving = false;
        receivers.forEach(Background::result);
    }

    @Override
    public void close() {
        try (coordinator) {
            receiving = false;
            stopSending();
            stopReceiving();
        }
    }

    private interface Sender {
        void send(String transfer) throws Exception;
    }

    private void sendWithDebit() {
        send(true, transfer -> coordinator.run(() -> enqueueAndDebit(transfer)));
    }

    /** A local transaction has no coordinator to ask, so its client must resolve a lost reply by itself. */
    private void sendAlone() {
        send(false, transfer -> {
            try (Queues queues = coordinator.space("bank").connect()) {
                queues.begin();
                queues.enqueue(TRANSFERS, Envelope.text(transfer));
                queues.commit();
            }
        });
    }

    private Answer send(boolean withDebit, Sender sender) {
        String transfer = "t" + numbers.incrementAndGet();
        long begun = System.nanoTime();
        Answer answer = Answer.ACKNOWLEDGED;
        try {
            sender.send(transfer);
            ahead.incrementAndGet();
            Watch current = watch;
            if (begun - current.sinceNanos() > 0) {
                current.acknowledgedAtNanos().complete(System.nanoTime());
            }
        } catch (QSpaceException e) {
            answer = e.reason() == Reason.OUTCOME_UNKNOWN ? Answer.UNKNOWN : Answer.REFUSED;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
        history.sent(transfer, answer, withDebit);
        if (answer != Answer.ACKNOWLEDGED || ahead.get() > MOST_AHEAD) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        return answer;
    }

    private void enqueueAndDebit(String transfer) {
        try (Queues queues = coordinator.space("bank").connect()) {
            queues.enqueue(TRANSFERS, Envelope.text(transfer));
        }
        Ledger.insert(coordinator.dataSource("ledger"), DEBIT + transfer);
    }

    private void receive() {
        try {
            coordinator.call(this::creditNext).ifPresent(transfer -> {
                history.delivered(transfer);
                ahead.decrementAndGet();
            });
        } catch (QSpaceException e) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    private Optional<String> creditNext() {
        try (Queues queues = coordinator.space("bank").connect()) {
            Optional<String> transfer =
                    queues.dequeue(TRANSFERS, Duration.ofMillis(200)).map(Delivery::text);
            if (transfer.isPresent()) {
                Ledger.insert(coordinator.dataSource("ledger"), CREDIT + transfer.get());
                queues.enqueue(RECEIPTS, Envelope.text(transfer.get()));
            }
            return transfer;
        }
    }

    private static Background<?> repeat(BooleanSupplier wanted, Runnable work) {
        return Background.run(Executors.callable(() -> {
            while (wanted.getAsBoolean()) {
                work.run();
            }
        }));
    }
}
