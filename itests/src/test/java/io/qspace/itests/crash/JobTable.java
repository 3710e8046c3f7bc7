package io.qspace.itests.crash;

import static java.util.stream.Collectors.joining;

import io.qspace.itests.harness.Postgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The jobs' rows, seen from outside the server. Each counts the times that its job has committed. */
record JobTable(Postgres postgres) {
    void create(List<String> jobs) {
        postgres.execute("create table jobs (name text primary key, times int not null)");
        postgres.execute(
                jobs.stream().map("('%s', 0)"::formatted).collect(joining(", ", "insert into jobs values ", "")));
    }

    /** Makes these jobs wait at their updates until the connection rolls back. */
    Connection lock(List<String> jobs) throws SQLException {
        Connection connection = postgres.connect();
        connection.setAutoCommit(false);
        try (var statement = connection.prepareStatement("select from jobs where name = any (?) for update")) {
            statement.setObject(1, jobs.toArray(String[]::new));
            statement.execute();
        }
        return connection;
    }

    int waiting() {
        return postgres.strings("select pid from pg_locks where not granted").size();
    }

    /** A job is in the list as often as it has committed. */
    List<String> done() {
        return postgres.strings("select name from jobs, generate_series(1, times)");
    }

    List<String> prepared() {
        return postgres.strings("select name from jobs join pg_prepared_xacts on jobs.xmax = transaction");
    }
}
