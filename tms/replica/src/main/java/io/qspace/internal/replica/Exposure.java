package io.qspace.internal.replica;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Attendant;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.Sessions;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.security.Users;

/** Warns when a space has passwords that the members' own ports let a local program go round. */
final class Exposure implements Attendant {
    private final Notices notices = new Notices(System.getLogger(Exposure.class.getName()));
    private final PeerNetwork network;
    private final Sessions sessions;

    Exposure(PeerNetwork network, Sessions sessions) {
        this.network = network;
        this.sessions = sessions;
    }

    @Override
    public void start() {
        if (network.tls().isPresent()) {
            return;
        }
        try (SpaceSession session = sessions.open(Caller.ofSpace("replica"), false)) {
            if (Users.anyHasPassword(session)) {
                notices.say(
                        WARNING,
                        ("Space %s has users, but its members talk without TLS, so any program on this machine can pose"
                                        + " as one; restart them all with --tls-keys")
                                .formatted(session.identity().name()));
            }
        }
    }

    @Override
    public void changed(Definition definition) {
        if (definition.kind() == ObjectKind.USER) {
            start();
        }
    }
}
