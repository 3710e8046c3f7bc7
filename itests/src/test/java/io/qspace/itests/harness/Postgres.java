package io.qspace.itests.harness;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A real PostgreSQL on a free loopback port, with the bank's empty tables. It ends when this JVM does, at the latest. */
public final class Postgres implements AutoCloseable {
    /** Turns the current row into a value. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final EmbeddedPostgres server;

    private Postgres(EmbeddedPostgres server) {
        this.server = server;
    }

    public static Postgres start(Path run) throws IOException {
        return start(run, "off");
    }

    /** Starts one that syncs, which only a benchmark needs: killing a client loses nothing in the server. */
    public static Postgres startSyncing(Path run) throws IOException {
        return start(run, "on");
    }

    private static Postgres start(Path run, String syncs) throws IOException {
        String schema = Files.readString(Build.BANK_SCHEMA);
        Postgres postgres = new Postgres(EmbeddedPostgres.builder()
                .setDataDirectory(run.resolve("postgres"))
                .setServerConfig("listen_addresses", Loopback.HOST)
                .setServerConfig("max_prepared_transactions", "100")
                .setServerConfig("fsync", syncs)
                .setServerConfig("synchronous_commit", syncs)
                .setErrorRedirector(
                        Redirect.appendTo(run.resolve("postgres.log").toFile()))
                .setPGStartupWait(Duration.ofMinutes(1))
                .start());
        postgres.execute(schema);
        return postgres;
    }

    public int port() {
        return server.getPort();
    }

    public String url() {
        return url(port());
    }

    static String url(int port) {
        return "jdbc:postgresql://%s:%d/postgres".formatted(Loopback.HOST, port);
    }

    public Connection connect() throws SQLException {
        return server.getPostgresDatabase().getConnection();
    }

    public void execute(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException("PostgreSQL refused: " + sql, e);
        }
    }

    public <T> List<T> query(String sql, RowReader<T> reader) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<T> values = new ArrayList<>();
            while (rows.next()) {
                values.add(reader.read(rows));
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException("PostgreSQL refused: " + sql, e);
        }
    }

    public List<String> strings(String sql) {
        return query(sql, row -> row.getString(1));
    }

    /** Lists the prepared branches that wait for their coordinator. */
    public List<String> inDoubt() {
        return strings("select gid from pg_prepared_xacts");
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
