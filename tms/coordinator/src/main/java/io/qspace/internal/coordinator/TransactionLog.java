package io.qspace.internal.coordinator;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.disk.DirectoryLock;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.space.Engine;
import io.qspace.internal.store.Environment;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The commit decisions of unfinished transactions. Thread-safe, given that one thread at a time handles a transaction.
 *
 * <p>It is a private queue space with one message for each decision, and so has a space's checksums, group commit and
 * recovery. Narayana's own file store syncs no directory and rewrites a decision in place: a power cut can lose one.
 *
 * <p>A decision that outlives its transaction is harmless, so removals wait for the next write and share its sync.
 */
final class TransactionLog implements Closeable {
    private static final String SPACE = "qspace-transaction-log";
    private static final String QUEUE = "DECISIONS";

    private final String place;
    private final Engine engine;
    private final Closeable lock;
    private final Map<String, Delivery> decisions = new ConcurrentHashMap<>();
    private final Queue<MessageId> finished = new ConcurrentLinkedQueue<>();

    private TransactionLog(String place, Engine engine, Closeable lock) {
        this.place = place;
        this.engine = engine;
        this.lock = lock;
    }

    static TransactionLog open(Path directory) {
        try {
            LocalDisk.createDirectory(directory);
            Path real = directory.toRealPath();
            DirectoryLock lock = DirectoryLock.acquire(real);
            try {
                return open(Environment.on(new LocalDisk(real)), lock);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw new QSpaceException(
                    Reason.UNAVAILABLE,
                    "Cannot open the transaction log in %s: %s; check the path, its permissions and the free disk space"
                            .formatted(directory, e),
                    e);
        } catch (QSpaceException e) {
            throw new QSpaceException(
                    e.reason(), "Cannot open the transaction log in %s: %s".formatted(directory, e.getMessage()), e);
        }
    }

    static TransactionLog open(Environment environment, Closeable lock) throws IOException {
        Engine engine = Engine.open(environment, SPACE);
        try {
            TransactionLog log = new TransactionLog(environment.disk().describe(""), engine, lock);
            log.load();
            engine.startHousekeeping();
            return log;
        } catch (RuntimeException e) {
            engine.close();
            throw e;
        }
    }

    /**
     * Returns the name that marks this log's branches. A restored or salvaged log may lack decisions, so it gets a new
     * one, and recovery leaves to an operator the old branches that it has no decision for.
     */
    String nodeId() {
        UUID id = engine.identity().incarnation();
        ByteBuffer bytes =
                ByteBuffer.allocate(16).putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.array());
    }

    Set<String> transactions() {
        return Set.copyOf(decisions.keySet());
    }

    Optional<byte[]> read(String transaction) {
        return Optional.ofNullable(decisions.get(transaction)).map(Delivery::bytes);
    }

    /** Records or replaces a decision durably. Only after {@link Reason#OUTCOME_UNKNOWN} may a failed write be on disk. */
    void write(String transaction, byte[] decision) {
        Delivery previous = decisions.get(transaction);
        if (previous != null && Arrays.equals(previous.bytes(), decision)) {
            return;
        }
        Envelope envelope = Envelope.bytes(decision).correlationId(transaction);
        try (SpaceSession session = openSession()) {
            session.begin();
            MessageId id = session.put(QUEUE, envelope, Scope.LOCAL).id();
            if (previous != null) {
                take(session, previous.id());
            }
            commitWithRemovals(session);
            decisions.put(transaction, Delivery.of(QUEUE, envelope).withId(id));
        }
    }

    void remove(String transaction) {
        Delivery decision = decisions.remove(transaction);
        if (decision != null) {
            finished.add(decision.id());
        }
    }

    /** Makes the removals so far durable. */
    void flush() {
        if (!finished.isEmpty()) {
            try (SpaceSession session = openSession()) {
                session.begin();
                commitWithRemovals(session);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (lock;
                engine) {
            flush();
        }
    }

    @Override
    public String toString() {
        return "transaction log in " + place;
    }

    private void load() {
        if (!engine.identity().name().equals(SPACE)) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "the directory holds space %s; give the log a directory of its own"
                            .formatted(engine.identity().name()));
        }
        try (SpaceSession session = openSession()) {
            // A restored log is paused, and could remove no decision.
            session.administer(new Command.ResumeDelivery());
            // A removal that rolls back must neither hide its decision nor count against it.
            QueueDefinition wanted =
                    QueueDefinition.named(QUEUE).maxDeliveries(0).retryDelays(Duration.ZERO);
            if (!session.administer(new Command.DeclareQueue(QUEUE))
                    .definition()
                    .equals(wanted)) {
                session.administer(new Command.DefineQueue(wanted));
            }
            try (QueueReader reader = session.openReader(QUEUE, Match.any())) {
                for (var next = reader.browse(); next.isPresent(); next = reader.browse()) {
                    decisions.put(next.get().correlationId().orElseThrow(), next.get());
                }
            }
        }
    }

    /** Removals that fail here are found again at the next start, and recovery sees that they are done. */
    private void commitWithRemovals(SpaceSession session) {
        for (MessageId id = finished.poll(); id != null; id = finished.poll()) {
            take(session, id);
        }
        session.commit();
    }

    private static void take(SpaceSession session, MessageId id) {
        try (QueueReader reader = session.openReader(QUEUE, Match.messageId(id))) {
            reader.get(Scope.LOCAL, Duration.ZERO);
        }
    }

    private SpaceSession openSession() {
        return engine.openSession("coordinator", false, () -> {});
    }
}
