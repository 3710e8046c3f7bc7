package io.qspace.testing;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import javax.sql.XADataSource;
import org.postgresql.xa.PGXADataSource;

/** A real PostgreSQL on loopback with one table, whose rows may repeat so that a double commit would show. */
public final class Ledger implements AutoCloseable {
    private final EmbeddedPostgres server;

    public Ledger() throws IOException {
        server = EmbeddedPostgres.builder()
                .setServerConfig("listen_addresses", "127.0.0.1")
                .setServerConfig("max_prepared_transactions", "50")
                .setPGStartupWait(Duration.ofMinutes(1))
                .start();
        execute("create table entries (text text not null)");
    }

    public static XADataSource xaDataSource(String url) {
        PGXADataSource source = new PGXADataSource();
        source.setUrl(url);
        return source;
    }

    public static void insert(DataSource source, String text) {
        try (Connection connection = source.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into entries values (?)")) {
            insert.setString(1, text);
            insert.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + server.getPort() + "/postgres?user=postgres";
    }

    public List<String> rows() {
        return execute("select text from entries");
    }

    public List<String> inDoubt() {
        return execute("select gid from pg_prepared_xacts");
    }

    public void dropConnections() {
        execute("select pg_terminate_backend(pid, 60000) from pg_stat_activity"
                + " where backend_type = 'client backend' and pid <> pg_backend_pid()");
    }

    public void clear() {
        inDoubt().forEach(branch -> execute("rollback prepared '" + branch + "'"));
        execute("delete from entries");
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private List<String> execute(String sql) {
        try (Connection connection = server.getPostgresDatabase().getConnection();
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }
}
