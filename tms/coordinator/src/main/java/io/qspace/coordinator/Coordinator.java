package io.qspace.coordinator;

import static io.qspace.coordinator.Arguments.atLeast;
import static io.qspace.coordinator.Arguments.count;
import static io.qspace.coordinator.Arguments.given;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueSpace;
import io.qspace.api.Reason;
import io.qspace.internal.coordinator.Node;
import io.qspace.internal.coordinator.Setup;
import io.qspace.internal.coordinator.Transactions;
import io.qspace.internal.port.SpaceUrl;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.UserTransaction;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.sql.DataSource;
import javax.sql.XADataSource;
import org.jspecify.annotations.Nullable;

/**
 * Runs global transactions over queue spaces and databases, and finishes them after a crash. Thread-safe.
 *
 * <pre>{@code
 * try (var coordinator = Coordinator.builder(Path.of("transactions"))
 *         .space("bank", "qspace:file:bank?autoCreate=true")
 *         .dataSource("ledger", xaDataSource)
 *         .start()) {
 *     coordinator.run(() -> {
 *         try (var queues = coordinator.space("bank").connect();
 *                 var database = coordinator.dataSource("ledger").getConnection()) {
 *             // All that is done through both commits, or none of it does.
 *         }
 *     });
 * }
 * }</pre>
 *
 * <p>A JVM runs one coordinator at a time, and may start another once that is closed. It cannot run one beside another
 * user of Narayana, such as an application server. Every failure of the coordinator's own is a {@link QSpaceException}.
 */
public final class Coordinator implements AutoCloseable {
    private final Node node;

    private Coordinator(Node node) {
        this.node = node;
    }

    /**
     * Begins to describe a coordinator.
     *
     * @param logDirectory holds the commit decisions and the node identifier. It is created on first use, has one owner,
     *     and must be as durable as the data
     */
    public static Builder builder(Path logDirectory) {
        return new Builder(given(logDirectory, "log directory"));
    }

    /**
     * Returns the space of this name. Each call on one of its connections belongs to the calling thread's transaction,
     * if there is one, and that may commit after the connection is closed.
     */
    public QueueSpace space(String name) {
        return node.space(name);
    }

    /**
     * Returns the pool of the data source of this name. A connection belongs to the transaction in which it was
     * obtained. One obtained outside a transaction commits each statement, and refuses to work inside one.
     */
    public DataSource dataSource(String name) {
        return node.dataSource(name);
    }

    /** Runs a task in a transaction, as {@link #call} does. */
    public <E extends Exception> void run(Task<E> task) throws E {
        given(task, "task");
        call(() -> {
            task.run();
            return task;
        });
    }

    /**
     * Runs work in a new transaction, which commits if the work returns and rolls back if it throws. If the thread has a
     * transaction already, the work joins it, and throwing marks it for rollback.
     *
     * @throws E what the work threw
     * @throws QSpaceException {@link Reason#ROLLED_BACK} if the transaction could not commit, or {@link
     *     Reason#OUTCOME_UNKNOWN} if some or all of it may have
     */
    public <T extends @Nullable Object, E extends Exception> T call(Work<T, E> work) throws E {
        given(work, "work");
        Transactions transactions = node.transactions();
        boolean joins = transactions.isInOne();
        if (!joins) {
            transactions.begin();
        }
        T result;
        try {
            result = work.call();
        } catch (Throwable e) {
            transactions.abandon(joins, e);
            throw e;
        }
        if (!joins) {
            transactions.commit();
        }
        return result;
    }

    /**
     * Starts passing the requests on a queue of the named space to a service, until the coordinator closes. Creates the
     * queue if it is missing. A space that is down is waited for.
     */
    public void forward(String space, Forwarder forwarder) {
        node.forward(space, given(forwarder, "forwarder").plan(), forwarder.service(), forwarder.isTransacted());
    }

    /** Returns the transaction manager, for frameworks. Recovery covers only the registered spaces and data sources. */
    public TransactionManager transactionManager() {
        return node.transactions().manager();
    }

    /** Returns the standard way to begin and end the calling thread's transaction. */
    public UserTransaction userTransaction() {
        return node.transactions().user();
    }

    /**
     * Gives deliveries in flight 30 seconds to finish, rolls back the transactions that are still open, and gives up the
     * pools, the spaces and the log. Harmless when repeated.
     */
    @Override
    public void close() {
        node.close();
    }

    /**
     * Work that has no result.
     *
     * @param <E> what it may throw
     */
    @FunctionalInterface
    public interface Task<E extends Exception> {
        /** Does the work. */
        void run() throws E;
    }

    /**
     * Work that has a result.
     *
     * @param <T> the result
     * @param <E> what it may throw
     */
    @FunctionalInterface
    public interface Work<T extends @Nullable Object, E extends Exception> {
        /** Does the work. */
        T call() throws E;
    }

    /** Collects a coordinator's resources and settings. Nothing is opened before {@link #start}. For one thread. */
    public static final class Builder {
        private static final int DEFAULT_CONNECTIONS = 20;

        private final Path logDirectory;
        private final Map<String, SpaceUrl> spaces = new LinkedHashMap<>();
        private final Map<String, Setup.Database> databases = new LinkedHashMap<>();
        private Duration transactionTimeout = Duration.ofSeconds(60);
        private Duration recoveryInterval = Duration.ofSeconds(10);
        private Duration visibilityHold = Duration.ofSeconds(5);

        private Builder(Path logDirectory) {
            this.logDirectory = logDirectory;
        }

        /** Adds the space at a URL such as {@code qspace:file:DIR}, under a name of the caller's choice. */
        public Builder space(String name, String url) {
            return space(name, url, "", "");
        }

        /** Adds a space that work and recovery use as this user, in place of any that the URL names. */
        public Builder space(String name, String url, String user, String password) {
            spaces.put(unused(name, spaces, "space"), SpaceUrl.parse(url).as(user, password));
            return this;
        }

        /** Adds a database, with a pool of up to 20 connections, as {@link #dataSource(String, XADataSource, int)} does. */
        public Builder dataSource(String name, XADataSource source) {
            return dataSource(name, source, DEFAULT_CONNECTIONS);
        }

        /**
         * Adds a database.
         *
         * @param name how the log knows the database, so it must mean the same one at every start
         * @param maxConnections the size of the pool; recovery uses one connection more
         */
        public Builder dataSource(String name, XADataSource source, int maxConnections) {
            databases.put(
                    unused(name, databases, "data source"),
                    new Setup.Database(given(source, "data source"), count(maxConnections, "pool size")));
            return this;
        }

        /** Sets how long a transaction may stay open before it is rolled back, in whole seconds: 60 by default. */
        public Builder transactionTimeout(Duration timeout) {
            transactionTimeout = atLeast(Duration.ofSeconds(1), timeout, "transaction time-out");
            return this;
        }

        /** Sets the wait between passes of recovery: 10 seconds by default. */
        public Builder recoveryInterval(Duration interval) {
            recoveryInterval = atLeast(Duration.ofMillis(1), interval, "recovery interval");
            return this;
        }

        /**
         * Sets how long at most a committed message stays hidden while the rest of its transaction commits: 5 seconds by
         * default. Zero turns the hold off.
         */
        public Builder visibilityHold(Duration bound) {
            visibilityHold = atLeast(Duration.ZERO, bound, "visibility hold");
            return this;
        }

        /**
         * Opens the log, and settles what a crash left in doubt before it returns. A resource that is down is logged,
         * and is settled when it is back.
         *
         * @throws QSpaceException if the log cannot be opened, or this JVM has a coordinator already
         */
        public Coordinator start() {
            return new Coordinator(Node.start(
                    new Setup(logDirectory, spaces, databases, transactionTimeout, recoveryInterval, visibilityHold)));
        }

        private static String unused(String name, Map<String, ?> taken, String kind) {
            if (!given(name, kind + "'s name").matches("[\\p{L}\\p{Nd}._-]{1,127}")) {
                throw new QSpaceException(
                        Reason.INVALID_NAME,
                        "A %s cannot be named '%s'; use 1 to 127 letters, digits and . _ -".formatted(kind, name));
            }
            if (taken.containsKey(name)) {
                throw new QSpaceException(
                        Reason.INVALID_NAME,
                        "There is a %s named %s already; choose another name".formatted(kind, name));
            }
            return name;
        }
    }
}
