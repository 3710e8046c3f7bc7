package io.qspace.internal.client;

import io.qspace.api.Administration;
import io.qspace.api.Delivery;
import io.qspace.api.Distribution;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.OpenQueue;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.api.Receipt;
import io.qspace.internal.port.Access;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Gather;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.trace.Tracing;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The native API over a link. */
public final class NativeQueues implements Queues {
    private final NativeConnection connection;
    private final boolean outside;

    /**
     * Creates a connection.
     *
     * @param links asked at every call, since a container may move a handle to another link
     * @param onClose run once, to close the link or return it to its pool
     */
    public NativeQueues(Supplier<Link> links, Runnable onClose) {
        this(new NativeConnection(links, onClose), false);
    }

    private NativeQueues(NativeConnection connection, boolean outside) {
        this.connection = connection;
        this.outside = outside;
    }

    @Override
    public Receipt enqueue(String queue, Envelope envelope) {
        Link link = connection.link();
        given(envelope, "envelope");
        return outside
                ? link.session().put(queue, Tracing.stamp(envelope), Scope.AUTO_COMMIT)
                : link.put(queue, envelope);
    }

    @Override
    public List<Distribution> enqueueAll(List<String> queues, Envelope envelope) {
        given(envelope, "envelope");
        given(queues, "list of queues").forEach(queue -> given(queue, "name of a queue"));
        Link link = connection.link();
        // Outside a transaction that is open, each must commit by itself: a session has room for only one.
        boolean ownTransaction = link.scope() == Scope.AUTO_COMMIT;
        if (ownTransaction) {
            link.begin();
        }
        try {
            List<Distribution> results = queues.stream()
                    .map(queue -> distribute(ownTransaction ? link::put : this::enqueue, queue, envelope))
                    .toList();
            if (ownTransaction) {
                link.commit();
            }
            return results;
        } finally {
            if (ownTransaction && link.inLocalTransaction() && link.session().isUsable()) {
                link.rollback();
            }
        }
    }

    @Override
    public Optional<Delivery> dequeue(String queue, Match match, Duration wait) {
        return read(
                        queue,
                        match,
                        wait,
                        (reader, scope) -> reader.get(scope, wait).stream().toList())
                .stream()
                .findFirst();
    }

    @Override
    public Optional<Delivery> dequeueWhole(String queue, Match match, Duration wait) {
        return Segments.join(read(queue, match, wait, (reader, scope) -> reader.getAll(Gather.MESSAGE, scope, wait)))
                .stream()
                .findFirst();
    }

    @Override
    public List<Delivery> dequeueGroup(String queue, Match match, Duration wait) {
        return Segments.join(read(queue, match, wait, (reader, scope) -> reader.getAll(Gather.GROUP, scope, wait)));
    }

    @Override
    public Optional<Delivery> peek(String queue, Match match) {
        try (QueueReader reader = session().openBrowser(queue, given(match, "match"))) {
            return reader.browse();
        }
    }

    @Override
    public long depth(String queue) {
        return session().administer(new Command.DescribeQueue(queue)).depth();
    }

    @Override
    public void define(QueueDefinition definition) {
        session().administer(new Command.DefineQueue(given(definition, "definition")));
    }

    @Override
    public OpenQueue open(String queue) {
        return connection.keep(QueueHandle.forInput(session(), queue, Access.INPUT, connection::forget));
    }

    @Override
    public OpenQueue openExclusive(String queue) {
        return connection.keep(QueueHandle.forInput(session(), queue, Access.EXCLUSIVE, connection::forget));
    }

    @Override
    public OpenQueue openModel(String model, String name) {
        return connection.keep(
                QueueHandle.fromModel(session(), given(model, "model"), given(name, "name"), connection::forget));
    }

    @Override
    public Queues outsideTransaction() {
        return new NativeQueues(connection, true);
    }

    @Override
    public Administration administration() {
        return new NativeAdministration(this::session);
    }

    @Override
    public void begin() {
        connection.begin();
    }

    @Override
    public void commit() {
        connection.finishLocal("commit").commit();
    }

    @Override
    public void rollback() {
        connection.finishLocal("roll back").rollback();
    }

    @Override
    public void close() {
        connection.close();
    }

    private SpaceSession session() {
        return connection.link().session();
    }

    private List<Delivery> read(
            String queue, Match match, Duration wait, BiFunction<QueueReader, Scope, List<Delivery>> read) {
        if (given(wait, "wait").isNegative()) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "The wait is " + wait + "; it cannot be negative");
        }
        Link link = connection.link();
        try (QueueReader reader = link.session().openReader(queue, given(match, "match"), Access.ONE_CALL)) {
            return connection.untilClosed(reader, () -> read.apply(reader, outside ? Scope.AUTO_COMMIT : link.scope()));
        }
    }

    /** What is no fault of one destination fails the whole call. */
    private static Distribution distribute(BiFunction<String, Envelope, Receipt> put, String queue, Envelope envelope) {
        try {
            return Distribution.accepted(queue, put.apply(queue, envelope));
        } catch (QSpaceException refusal) {
            return switch (refusal.reason()) {
                case ROLLED_BACK, OUTCOME_UNKNOWN, INTERRUPTED, CLOSED, UNAVAILABLE, TRANSACTION_STATE -> throw refusal;
                default -> Distribution.refused(queue, refusal);
            };
        }
    }

    static <T> T given(@Nullable T value, String what) {
        if (value == null) {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "The " + what + " is null; give a value");
        }
        return value;
    }
}
