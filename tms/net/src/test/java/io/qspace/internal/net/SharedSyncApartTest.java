package io.qspace.internal.net;

/** The same, among clients that each have a connection of their own. */
class SharedSyncApartTest extends SharedSyncTest {
    @Override
    int sessionsPerConnection() {
        return 1;
    }
}
