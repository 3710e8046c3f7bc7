package io.qspace.internal.coordinator;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.function.Supplier;
import java.util.logging.Logger;
import javax.sql.XAConnection;
import javax.sql.XADataSource;

/** Lets Agroal, which makes its {@code XADataSource} from a class, pool one that the user has made. */
public final class GivenDataSource implements XADataSource {
    private static final ThreadLocal<XADataSource> GIVEN = new ThreadLocal<>();

    private final XADataSource source = requireNonNull(GIVEN.get(), "Only the coordinator's pools may make one");

    /** Makes a pool, whose instances of this class will all stand for the source. */
    static <T> T handOver(XADataSource source, Supplier<T> pool) {
        GIVEN.set(source);
        try {
            return pool.get();
        } finally {
            GIVEN.remove();
        }
    }

    @Override
    public XAConnection getXAConnection() throws SQLException {
        return source.getXAConnection();
    }

    @Override
    public XAConnection getXAConnection(String user, String password) throws SQLException {
        return source.getXAConnection(user, password);
    }

    @Override
    public PrintWriter getLogWriter() throws SQLException {
        return source.getLogWriter();
    }

    @Override
    public void setLogWriter(PrintWriter writer) throws SQLException {
        source.setLogWriter(writer);
    }

    @Override
    public int getLoginTimeout() throws SQLException {
        return source.getLoginTimeout();
    }

    /** Keeps the user's own setting, which the pool would replace with "for ever". */
    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return source.getParentLogger();
    }
}
