package io.qspace.internal.coordinator;

import io.agroal.api.AgroalDataSource;
import io.agroal.api.configuration.AgroalConnectionPoolConfiguration.ConnectionValidator;
import io.agroal.api.configuration.supplier.AgroalDataSourceConfigurationSupplier;
import io.agroal.api.transaction.TransactionAware;
import io.agroal.narayana.NarayanaTransactionIntegration;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import javax.sql.XAConnection;
import javax.sql.XADataSource;
import javax.transaction.xa.XAResource;

/** An {@code XADataSource} behind a pool whose connections join the calling thread's transaction. Thread-safe. */
final class ManagedDatabase implements Recoverable, AutoCloseable {
    private static final Duration CONNECTION_WAIT = Duration.ofSeconds(30);

    private final String name;
    private final XADataSource source;
    private final AgroalDataSource pool;

    ManagedDatabase(String name, Setup.Database database, Transactions transactions) {
        this.name = "data source " + name;
        this.source = database.source();
        var configuration = new AgroalDataSourceConfigurationSupplier();
        configuration
                .connectionPoolConfiguration()
                .maxSize(database.maxConnections())
                .acquisitionTimeout(CONNECTION_WAIT)
                .connectionValidator(ConnectionValidator.defaultValidatorWithTimeout(5))
                .validateOnBorrow(true)
                .recoveryEnable(false)
                .transactionIntegration(new Enlistment(transactions))
                .connectionFactoryConfiguration()
                .connectionProviderClass(GivenDataSource.class);
        this.pool = GivenDataSource.handOver(source, () -> new io.agroal.pool.DataSource(configuration.get()));
    }

    DataSource pool() {
        return pool;
    }

    /** Not from the pool, whose connections may all be waiting for the very locks that recovery would release. */
    @Override
    public Visit visit() throws SQLException {
        XAConnection connection = source.getXAConnection();
        try {
            return new Visit(name, connection.getXAResource(), connection::close);
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    @Override
    public String toString() {
        return name;
    }

    private final class Enlistment extends NarayanaTransactionIntegration {
        Enlistment(Transactions transactions) {
            super(transactions.manager(), transactions.registry(), name);
        }

        @Override
        public void associate(TransactionAware connection, XAResource resource) throws SQLException {
            super.associate(connection, new DriverResource(name, resource, connection));
        }
    }
}
