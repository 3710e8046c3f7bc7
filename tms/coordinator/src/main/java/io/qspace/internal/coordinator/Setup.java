package io.qspace.internal.coordinator;

import io.qspace.internal.port.SpaceUrl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import javax.sql.XADataSource;

/** All that a coordinator is started with, checked already. */
public record Setup(
        Path logDirectory,
        Map<String, SpaceUrl> spaces,
        Map<String, Database> databases,
        Duration transactionTimeout,
        Duration recoveryInterval,
        Duration visibilityHold) {

    public record Database(XADataSource source, int maxConnections) {}
}
