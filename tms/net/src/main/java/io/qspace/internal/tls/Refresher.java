package io.qspace.internal.tls;

import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.AttendantCommand;
import io.qspace.internal.port.RefreshTls;
import io.qspace.internal.port.Sessions;

/** Provides the attendant that carries out {@link RefreshTls}. */
public final class Refresher implements Attendant.Provider {
    @Override
    public Attendant attend(Sessions sessions) {
        return new Attendant() {
            @Override
            public boolean carriesOut(AttendantCommand<?> command) {
                return command instanceof RefreshTls;
            }

            @Override
            public Object perform(AttendantCommand<?> command, String principal) {
                return new RefreshTls.Refreshed(SpaceKeys.of(sessions).refresh(sessions.settings()));
            }
        };
    }
}
