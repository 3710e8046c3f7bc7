package io.qspace.example.bank;

import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** The bank's tables. The data source is an XA one, so every statement joins the caller's transaction. */
@ApplicationScoped
public class Books {
    @Resource(lookup = "java:/jdbc/Bank")
    private DataSource database;

    void recordOrder(Transfer transfer) {
        query(
                "insert into orders values (?, ?, ?, ?) returning cents",
                transfer.id(),
                transfer.from(),
                transfer.to(),
                transfer.cents());
    }

    /** Tells whether both accounts exist. Locks them in name order, so that opposite transfers cannot deadlock. */
    boolean lockAccounts(Transfer transfer) {
        String sql = "select cents from accounts where name in (?, ?) order by name for update";
        return query(sql, transfer.from(), transfer.to()).size() == 2;
    }

    /** Adds an amount to an account, and returns the new balance. */
    long post(String transferId, String account, long cents) {
        query("insert into ledger values (?, ?, ?) returning cents", transferId, account, cents);
        return query("update accounts set cents = cents + ? where name = ? returning cents", cents, account)
                .get(0);
    }

    private List<Long> query(String sql, Object... arguments) {
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < arguments.length; i++) {
                statement.setObject(i + 1, arguments[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                List<Long> amounts = new ArrayList<>();
                while (rows.next()) {
                    amounts.add(rows.getLong("cents"));
                }
                return amounts;
            }
        } catch (SQLException e) {
            // Unchecked, so that the container rolls the transaction back.
            throw new IllegalStateException("The database refused: " + sql, e);
        }
    }
}
