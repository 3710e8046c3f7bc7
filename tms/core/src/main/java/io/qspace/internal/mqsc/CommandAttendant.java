package io.qspace.internal.mqsc;

import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.Sessions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs the {@link CommandServer} in a space's owner. */
public final class CommandAttendant implements Attendant.Provider {
    @Override
    public Attendant attend(Sessions sessions) {
        return new Attendant() {
            private volatile @Nullable CommandServer server;

            @Override
            public void start() {
                server = CommandServer.start(caller -> sessions.open(caller, false));
            }

            @Override
            public void close() {
                Optional.ofNullable(server).ifPresent(CommandServer::close);
            }
        };
    }
}
