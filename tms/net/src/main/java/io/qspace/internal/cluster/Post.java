package io.qspace.internal.cluster;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Reports;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.SpaceInserts;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.Transit;
import io.qspace.internal.repository.Bulletin;
import io.qspace.internal.repository.Profile;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Sends and opens bulletins, in a session's local transaction. A message's type names its cluster. */
record Post(SpaceSession session, Remarks remarks) {
    /** The highest, so that news does not wait behind a backlog. */
    private static final int PRIORITY = 100;

    void send(String channel, String cluster, Profile profile) {
        if (SpaceInserts.isNameless(channel)) {
            return;
        }
        Bulletin bulletin = new Bulletin(cluster, session.identity().name(), profile, Set.of());
        session.dock()
                .send(
                        new Transit("", Bulletin.QUEUE, List.of(), channel, cluster, Transit.Binding.FIXED),
                        Envelope.bytes(bulletin.encode())
                                .type(cluster)
                                .priority(PRIORITY)
                                .reports(Reports.none().discardUndeliverable()),
                        ChannelSettings.CLUSTER_QUEUE,
                        Scope.LOCAL);
    }

    /** Reads a message from the command queue. What is no bulletin goes to the error queue. */
    Optional<Bulletin> open(Delivery message) {
        String flaw;
        try {
            Bulletin bulletin = Bulletin.decode(message.bytes());
            if (message.envelope().type().equals(Optional.of(bulletin.cluster()))) {
                return Optional.of(bulletin);
            }
            flaw = "it is about another cluster than its type says";
        } catch (RuntimeException e) {
            flaw = e.toString();
        }
        session.put(BuiltIns.ERROR_QUEUE, Envelope.empty().withBodyOf(message.envelope()), Scope.LOCAL);
        remarks.make("A message from %s on %s is no bulletin (%s); its body is now on %s"
                .formatted(message.sender(), Bulletin.QUEUE, flaw, BuiltIns.ERROR_QUEUE));
        return Optional.empty();
    }
}
