package io.qspace.internal.replica;

import static java.lang.System.Logger.Level.INFO;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.replica.MemberFile.Stage;
import io.qspace.internal.thread.Daemons;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The time between a member's first start of Ratis and its being a member in full. For the member's thread. */
final class Probation implements Closeable {
    private static final long PAUSE_MILLIS = 200;

    private final PeerNetwork network;
    private final MemberSettings settings;
    private final Consensus consensus;
    private final Notices notices;
    private final Thread applicant;
    private volatile MemberFile file;

    Probation(PeerNetwork network, MemberFile file, Consensus consensus, Notices notices) {
        this.network = network;
        this.settings = network.settings();
        this.file = file;
        this.consensus = consensus;
        this.notices = notices;
        for (Peer member : consensus.members()) {
            if (member.id().equals(settings.id()) && !member.equals(settings.self())) {
                throw new QSpaceException(
                        Reason.INVALID_ARGUMENT,
                        "The others know member %s at %s; give that in --peers, or empty its directory to have it join afresh"
                                .formatted(member.id(), member.address()));
            }
        }
        applicant = Daemons.create("qspace-join-" + settings.id(), this::apply);
        applicant.start();
    }

    /** A founder that served alone would acknowledge what only one disk has. */
    boolean isOver() throws IOException {
        if (file.stage() == Stage.MEMBER) {
            return true;
        }
        List<Peer> wanted = file.stage() == Stage.FOUNDING ? settings.peers() : List.of(settings.self());
        List<String> missing = new ArrayList<>(wanted.stream().map(Peer::id).toList());
        consensus.members().forEach(member -> missing.remove(member.id()));
        if (missing.isEmpty() && consensus.isSettled()) {
            file = file.admitted().writeTo(settings.directory());
        } else if (!missing.isEmpty() && file.stage() == Stage.FOUNDING) {
            notices.say(
                    INFO,
                    "Member %s serves once its peers have joined, and waits for %s".formatted(settings.id(), missing));
        }
        return file.stage() == Stage.MEMBER;
    }

    @Override
    public void close() {
        applicant.interrupt();
        Daemons.join(applicant);
    }

    private void apply() {
        try {
            while (file.stage() == Stage.JOINING && !isAdded()) {
                Thread.sleep(PAUSE_MILLIS);
            }
        } catch (InterruptedException e) {
            // The member is stopping.
        }
    }

    private boolean isAdded() {
        try (Colleague leader = Colleague.leader(network, file.group())) {
            leader.add(settings.self());
            notices.say(INFO, "Member " + settings.id() + " has joined");
            return true;
        } catch (IOException | RuntimeException e) {
            notices.say(INFO, "Member %s waits to be added: %s".formatted(settings.id(), Notices.cause(e)));
            return false;
        }
    }
}
