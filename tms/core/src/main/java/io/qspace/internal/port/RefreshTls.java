package io.qspace.internal.port;

/** Reads the space's key repository again, and ends the connections whose certificates it no longer accepts. */
public record RefreshTls() implements Command<RefreshTls.Refreshed>, AttendantCommand<RefreshTls.Refreshed> {
    public record Refreshed(long connectionsEnded) {}

    @Override
    public Refreshed result(Object answer) {
        return (Refreshed) answer;
    }
}
