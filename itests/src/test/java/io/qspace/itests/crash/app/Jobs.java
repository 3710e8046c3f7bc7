package io.qspace.itests.crash.app;

import java.sql.SQLException;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** What the beans of the crash tests share. They run unchanged on both servers. */
public final class Jobs {
    public static final String REPLIES = "REPLIES";

    private Jobs() {}

    /** Counts a job as done in the caller's transaction, and names the thread after it for a debugger to see. */
    static void perform(String job) {
        Thread.currentThread().setName(job);
        try (var connection = lookup("jdbc/Bank", DataSource.class).getConnection();
                var update = connection.prepareStatement("update jobs set times = times + 1 where name = ?")) {
            update.setString(1, job);
            update.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** WildFly takes a name with no scheme to be under {@code java:/}, and Payara takes it as it is. */
    @SuppressWarnings("BanJNDI") // The names are the tests' own, and local to the server.
    static <T> T lookup(String name, Class<T> type) {
        try {
            return type.cast(InitialContext.doLookup(name));
        } catch (NamingException e) {
            throw new IllegalStateException(e);
        }
    }
}
