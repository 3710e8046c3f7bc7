package io.qspace.internal.coordinator;

import io.agroal.api.transaction.TransactionAware;
import io.qspace.internal.port.XaErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;

/** A JDBC driver's XA resource, guarded against two answers that would break a transaction in half. */
final class DriverResource extends NamedResource {
    private static final String IN_FAILED_TRANSACTION = "25P02";

    private final TransactionAware connection;

    DriverResource(String name, XAResource target, TransactionAware connection) {
        super(name, target);
        this.connection = connection;
    }

    /** After any failed statement PostgreSQL votes to commit and rolls back, so it is asked whether one has failed. */
    @Override
    public void end(Xid xid, int flags) throws XAException {
        if (flags == TMSUCCESS && isDoomed()) {
            super.end(xid, TMFAIL);
            throw XaErrors.of(
                    XAException.XA_RBROLLBACK,
                    "a statement failed in " + this + ", which undoes the whole transaction");
        }
        super.end(xid, flags);
    }

    /**
     * Drivers give {@code XAER_RMERR} for any error, but Narayana takes it for a rollback, and may undo the other
     * branches. A branch that is or may be still prepared is left for recovery to commit.
     */
    @Override
    public void commit(Xid xid, boolean onePhase) throws XAException {
        try {
            super.commit(xid, onePhase);
        } catch (XAException e) {
            boolean vague = e.errorCode < 0 && e.errorCode != XAException.XAER_RMFAIL;
            throw !onePhase && vague && mayBePrepared(xid) ? XaErrors.unreachable(e) : e;
        }
    }

    private boolean isDoomed() {
        try (Connection handle = (Connection) connection.getConnection()) {
            if (handle.getMetaData().getDatabaseProductName().equals("PostgreSQL")) {
                try (Statement probe = handle.createStatement()) {
                    probe.execute("SELECT 1");
                }
            }
            return false;
        } catch (SQLException e) {
            // Other faults show in the prepare or commit that follows.
            return IN_FAILED_TRANSACTION.equals(e.getSQLState());
        }
    }

    private boolean mayBePrepared(Xid xid) {
        try {
            return lists(xid);
        } catch (XAException e) {
            return true;
        }
    }
}
