package io.qspace.itests.container;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.api.QueueSpace;
import io.qspace.api.Queues;
import io.qspace.api.Receipt;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** What tests and their beans do inside the server. Each call joins the caller's transaction, if there is one. */
public final class Fixture {
    public static final String SPACE = "java:/qspace/QueueSpace";
    public static final String FACTORY = "java:/qspace/ConnectionFactory";
    public static final Duration PATIENCE = Duration.ofMinutes(1);

    private Fixture() {}

    public static <T> T using(Function<Queues, T> work) {
        try (Queues queues = lookup(SPACE, QueueSpace.class).connect()) {
            return work.apply(queues);
        }
    }

    public static void define(String... names) {
        try (Queues queues = lookup(SPACE, QueueSpace.class).connect()) {
            Stream.of(names).map(QueueDefinition::named).forEach(queues::define);
        }
    }

    public static Receipt send(String queue, Envelope envelope) {
        return using(queues -> queues.enqueue(queue, envelope));
    }

    public static Delivery receive(String queue) {
        return receive(queue, Match.any());
    }

    public static Delivery receive(String queue, Match match) {
        return using(queues -> queues.dequeue(queue, match, PATIENCE))
                .orElseThrow(() -> new AssertionError("Nothing came on " + queue + " for " + match));
    }

    public static long depth(String queue) {
        return using(queues -> queues.depth(queue));
    }

    public static void awaitEmpty(String queue) {
        eventually().alias(queue + " to be empty").until(() -> depth(queue) == 0);
    }

    /** Inserts a row. */
    public static void note(String text) {
        query("insert into notes values (?) returning 1", text);
    }

    /** Counts the rows with this text. */
    public static int notes(String text) {
        return query("select count(*) from notes where note = ?", text);
    }

    public static ConditionFactory eventually() {
        return Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(20))
                .atMost(PATIENCE);
    }

    public static String textOf(Message message) {
        try {
            return message.getBody(String.class);
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings("BanJNDI") // The names are the tests' own, and local to the server.
    public static <T> T lookup(String name, Class<T> type) {
        try {
            return type.cast(InitialContext.doLookup(name));
        } catch (NamingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static int query(String sql, String argument) {
        try (var connection = lookup("java:/jdbc/Bank", DataSource.class).getConnection();
                var statement = connection.prepareStatement(sql)) {
            statement.setString(1, argument);
            try (var rows = statement.executeQuery()) {
                rows.next();
                return rows.getInt(1);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
