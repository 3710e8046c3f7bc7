package io.qspace.internal.coordinator;

import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueSpace;
import io.qspace.api.Reason;
import io.qspace.api.Service;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.delivery.DeliveryGate;
import io.qspace.internal.delivery.DeliveryLoop;
import io.qspace.internal.delivery.DeliveryPlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A running coordinator: its parts, started in order and closed in reverse. Its monitor guards starting and closing. */
public final class Node implements AutoCloseable {
    static final System.Logger LOG = System.getLogger(Node.class.getPackageName());

    /** The one that must close first is on top. */
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    private final Map<String, ManagedSpace> spaces = new TreeMap<>();
    private final Map<String, ManagedDatabase> databases = new TreeMap<>();
    private final List<DeliveryLoop> forwarders = new ArrayList<>();
    private final DeliveryGate gate = new DeliveryGate();
    private final Transactions transactions;
    private boolean closing;
    private volatile boolean closed;

    private Node(Narayana narayana) {
        parts.push(narayana);
        transactions = new Transactions();
    }

    public static Node start(Setup setup) {
        Narayana narayana = Narayana.claim(setup.logDirectory());
        Node node = new Node(narayana);
        try {
            node.open(narayana, setup);
            return node;
        } catch (RuntimeException | Error e) {
            node.close();
            throw e;
        }
    }

    public QueueSpace space(String name) {
        return find(spaces, name, "space");
    }

    public DataSource dataSource(String name) {
        return find(databases, name, "data source").pool();
    }

    public Transactions transactions() {
        requireOpen();
        return transactions;
    }

    public synchronized void forward(String space, DeliveryPlan plan, Service service, boolean transacted) {
        if (closing) {
            throw closedError();
        }
        ServiceHost host = new ServiceHost(plan, find(spaces, space, "space"), transactions, service, transacted);
        DeliveryLoop loop = new DeliveryLoop(plan, host, gate);
        loop.start();
        forwarders.add(loop);
        LOG.log(INFO, () -> "Started " + plan);
    }

    @Override
    public void close() {
        synchronized (this) {
            if (closing) {
                return;
            }
            closing = true;
        }
        forwarders.forEach(DeliveryLoop::requestStop);
        forwarders.forEach(DeliveryLoop::stop);
        closed = true;
        for (AutoCloseable part : parts) {
            try {
                part.close();
            } catch (Exception e) {
                LOG.log(WARNING, "The coordinator did not close cleanly, and will recover when next started", e);
            }
        }
    }

    private void open(Narayana narayana, Setup setup) {
        TransactionLog log = own(TransactionLog.open(setup.logDirectory()));
        narayana.use(log, setup.transactionTimeout());
        VisibilityHold hold = transactions.hold(setup.visibilityHold());
        setup.spaces().forEach((name, url) -> spaces.put(name, own(new ManagedSpace(name, url, transactions, hold))));
        spaces.values().forEach(ManagedSpace::refuseIfMistaken);
        setup.databases()
                .forEach((name, database) ->
                        databases.put(name, own(new ManagedDatabase(name, database, transactions))));
        parts.push(Narayana::rollBackOpenTransactions);

        List<Recoverable> resources = new ArrayList<>(databases.values());
        resources.addAll(spaces.values());
        own(new Recovery(log, resources)).start(setup.recoveryInterval());
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    private <T> T find(Map<String, T> registered, @Nullable String name, String kind) {
        requireOpen();
        T found = name == null ? null : registered.get(name);
        if (found == null) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The coordinator has no %s named '%s'; register it, or use one of %s"
                            .formatted(kind, name, registered.keySet()));
        }
        return found;
    }

    private void requireOpen() {
        if (closed) {
            throw closedError();
        }
    }

    static QSpaceException closedError() {
        return new QSpaceException(Reason.CLOSED, "The coordinator is closed; start another");
    }
}
