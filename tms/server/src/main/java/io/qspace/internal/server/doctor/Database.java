package io.qspace.internal.server.doctor;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A PostgreSQL, which is asked for its setting, since its files may say something else than it runs with. */
record Database(String title, String url, Map<String, String> credentials) {
    private static final String DRIVER = "org.postgresql.Driver";
    private static final String PATIENCE_SECONDS = "10";

    /** Reads a data source's settings. Empty if it is not PostgreSQL's. */
    static Optional<Database> of(String name, String driver, Map<String, String> given, SystemProperties properties) {
        Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        given.forEach((key, value) -> settings.put(key, properties.resolve(value)));
        if (!(driver + settings.get("url")).toLowerCase(Locale.ROOT).contains("postgres")) {
            return Optional.empty();
        }
        String url = settings.getOrDefault(
                "url",
                "jdbc:postgresql://%s:%s/%s"
                        .formatted(
                                settings.getOrDefault("serverName", "localhost"),
                                settings.getOrDefault("portNumber", "5432"),
                                settings.getOrDefault("databaseName", "")));
        Map<String, String> credentials = Stream.of("user", "password")
                .filter(settings::containsKey)
                .collect(Collectors.toMap(key -> key, settings::get));
        return Optional.of(new Database("Data source " + name, url, credentials));
    }

    /** Leaves out the options, which may have a password. */
    static String addressOf(String url) {
        return url.split("[?;]", 2)[0];
    }

    Check check(ClassLoader drivers) {
        if (SystemProperties.isOpen(url)) {
            return Check.unchecked("%s is at %s; give the value with -D.".formatted(title, addressOf(url)));
        }
        try {
            Driver driver = Class.forName(DRIVER, true, drivers)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
            if (!driver.acceptsURL(url)) {
                return Check.unchecked(
                        title + " has no URL of PostgreSQL's; give jdbc:postgresql://HOST:PORT/DATABASE.");
            }
            int most = maxPreparedTransactions(driver);
            return Check.of(
                    most > 0,
                    "%s has max_prepared_transactions = %d.".formatted(title, most),
                    title
                            + " has max_prepared_transactions = 0, so it refuses every two-phase commit. Set it to at least"
                            + " max_connections with ALTER SYSTEM, and restart PostgreSQL.");
        } catch (ReflectiveOperationException | LinkageError e) {
            return Check.unchecked(
                    title + " cannot be asked for max_prepared_transactions; give its JDBC driver with --classpath.");
        } catch (SQLException e) {
            return Check.unchecked(title + " cannot be asked for max_prepared_transactions: " + e.getMessage());
        }
    }

    private int maxPreparedTransactions(Driver driver) throws SQLException {
        Properties options = new Properties();
        credentials.forEach(options::setProperty);
        options.setProperty("loginTimeout", PATIENCE_SECONDS);
        options.setProperty("socketTimeout", PATIENCE_SECONDS);
        try (Connection connection = driver.connect(url, options);
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("show max_prepared_transactions")) {
            row.next();
            return row.getInt(1);
        }
    }

    @Override
    public String toString() {
        return title;
    }
}
