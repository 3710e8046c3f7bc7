package io.qspace.internal.replica;

import static java.lang.System.Logger.Level.INFO;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.log.CheckpointFile;
import io.qspace.internal.log.Log;
import io.qspace.internal.log.Segments;
import io.qspace.internal.replica.MemberFile.Stage;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.ReplicaFiles;
import io.qspace.internal.store.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.ratis.protocol.RaftGroupId;
import org.apache.ratis.server.RaftServer;
import org.apache.ratis.server.protocol.TermIndex;
import org.apache.ratis.statemachine.impl.BaseStateMachine;

/**
 * Makes a directory a member's. There is one founder, which starts as the only member; each of the others fetches a
 * snapshot and has itself added. So a member with no data never votes.
 *
 * <pre>
 * the directory holds                  its peers                       it
 * a space with anything in it          have no space, or are silent    founds, with that space
 * a space with anything in it          have a space                    is refused
 * nothing, or an unused space          have a space                    joins them
 * the same, and it has the least id    all answer, and have none       founds
 * </pre>
 */
final class Admission {
    private static final System.Logger LOG = System.getLogger(Admission.class.getName());
    private static final TermIndex FIRST_PLACE = TermIndex.valueOf(1, 1);
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final MemberSettings settings;
    private final Path directory;
    private final Environment single;
    private final SnapshotShelf shelf;
    private final Notices notices;

    /** What the peers said: who has a space, and why the silent ones were. */
    private record Survey(Map<String, RaftGroupId> groups, Map<String, String> silent) {}

    Admission(MemberSettings settings, Environment single, SnapshotShelf shelf, Notices notices) {
        this.settings = settings;
        this.directory = settings.directory();
        this.single = single;
        this.shelf = shelf;
        this.notices = notices;
    }

    /** Returns what a directory is already, having checked that it is this member's and whole. */
    static Optional<MemberFile> find(MemberSettings settings) throws IOException {
        Path directory = settings.directory();
        Optional<MemberFile> found = MemberFile.in(directory);
        boolean hasLog =
                !Directories.list(directory.resolve(Consensus.DIRECTORY)).isEmpty();
        if (found.map(file -> file.stage() == Stage.MEMBER && !hasLog).orElse(hasLog)) {
            throw new QSpaceException(
                    Reason.DAMAGED,
                    "%s has lost its file '%s' or its directory '%s'; empty it, and the member will be sent the space"
                            .formatted(directory, ReplicaFiles.MARKER, Consensus.DIRECTORY));
        }
        if (found.isEmpty()) {
            Directories.delete(directory.resolve(SnapshotShelf.DIRECTORY));
        } else if (!found.get().id().equals(settings.id())) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "%s is the directory of member %s; give that to --replica, or give member %s its own"
                            .formatted(directory, found.get().id(), settings.id()));
        }
        return found;
    }

    /** Deletes what is left of a single space, once the directory is a member's. */
    static void dropSingleSpace(Path directory) throws IOException {
        for (Path file : Directories.list(directory)) {
            String name = String.valueOf(file.getFileName());
            if (CheckpointFile.owns(name) || Segments.owns(name)) {
                Files.delete(file);
            }
        }
    }

    /** Founds the replicated space, if the directory holds a space that has been used. */
    Optional<MemberFile> convert() throws IOException {
        if (!CheckpointFile.exists(single.disk()) && !Segments.holdRecords(single.disk())) {
            return Optional.empty();
        }
        Storage storage = Storage.open(single, "");
        try (Log log = storage.log()) {
            if (storage.state().checkpointBytes() == 0
                    && storage.state().inDoubt().isEmpty()) {
                return Optional.empty();
            }
            SpaceView space = new SpaceView();
            space.show(storage.state().definitions());
            PeerNetwork network = new PeerNetwork(settings, PeerTls.of(settings, space));
            Set<String> holders = survey(network).groups().keySet();
            if (!holders.isEmpty()) {
                throw new QSpaceException(
                        Reason.INVALID_ARGUMENT,
                        "%s holds space %s, but the peers %s have a replicated one already; give member %s an empty directory"
                                .formatted(directory, storage.identity().name(), holders, settings.id()));
            }
            return Optional.of(found(network, storage));
        }
    }

    /** Waits for the peers, and founds or joins. Empty if it is no longer wanted. */
    Optional<MemberFile> await(PeerNetwork network, BooleanSupplier wanted) throws IOException {
        // It has no group, which is what the others need to hear.
        try (RaftServer porter = RatisSettings.server(network, directory.resolve(Consensus.DIRECTORY))
                .setStateMachineRegistry(group -> new BaseStateMachine())
                .build()) {
            porter.start();
            while (wanted.getAsBoolean()) {
                Optional<MemberFile> admitted = attempt(network, wanted);
                if (admitted.isPresent()) {
                    return admitted;
                }
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
        return Optional.empty();
    }

    private Optional<MemberFile> attempt(PeerNetwork network, BooleanSupplier wanted) throws IOException {
        Survey survey = survey(network);
        Set<RaftGroupId> groups = Set.copyOf(survey.groups().values());
        String first =
                settings.peers().stream().map(Peer::id).sorted().findFirst().orElseThrow();
        if (groups.size() > 1) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The peers %s do not have the same space; name only the members of one in --peers"
                            .formatted(survey.groups().keySet()));
        }
        if (!groups.isEmpty()) {
            return join(network, groups.iterator().next(), wanted);
        }
        if (survey.silent().isEmpty() && first.equals(settings.id())) {
            Storage storage = Storage.open(single, Storage.defaultName(directory));
            try (Log log = storage.log()) {
                return Optional.of(found(network, storage));
            }
        }
        String awaited = survey.silent().isEmpty()
                ? "member " + first + " to create it"
                : "every peer to answer: " + survey.silent() + ". If they use TLS, it needs --tls-keys like theirs";
        notices.say(INFO, "Member %s has no space yet, and waits for %s".formatted(settings.id(), awaited));
        return Optional.empty();
    }

    private MemberFile found(PeerNetwork network, Storage storage) throws IOException {
        Path made = shelf.workshop("founding");
        SnapshotShelf.linkSegments(ReplicaFiles.writeFirstCheckpoint(storage, new LocalDisk(made)), directory, made);
        shelf.add(FIRST_PLACE, made);
        LOG.log(
                INFO,
                "Member %s makes space %s a replicated one"
                        .formatted(settings.id(), storage.identity().name()));
        return new MemberFile(
                        settings.id(), RaftGroupId.randomId(), network.tls().isPresent(), Stage.FOUNDING)
                .writeTo(directory);
    }

    private Optional<MemberFile> join(PeerNetwork network, RaftGroupId group, BooleanSupplier wanted)
            throws IOException {
        SnapshotTransfer.Fetched fetched;
        try (Colleague leader = Colleague.leader(network, group)) {
            // If it was a member before it lost its disk, it has forgotten what it voted for and what it vouched for.
            leader.remove(settings.id());
            notices.say(INFO, "Member " + settings.id() + " is fetching the space from the leader");
            fetched = SnapshotTransfer.fetch(leader, settings.id(), shelf, wanted);
        } catch (IOException e) {
            notices.say(INFO, "Member %s cannot join yet: %s".formatted(settings.id(), Notices.cause(e)));
            return Optional.empty();
        }
        shelf.add(fetched.place(), fetched.directory());
        return Optional.of(
                new MemberFile(settings.id(), group, network.tls().isPresent(), Stage.JOINING).writeTo(directory));
    }

    private Survey survey(PeerNetwork network) {
        Survey survey = new Survey(new TreeMap<>(), new TreeMap<>());
        for (Peer peer : settings.others()) {
            try {
                Colleague.groupOf(network, peer)
                        .ifPresent(group -> survey.groups().put(peer.id(), group));
            } catch (IOException e) {
                survey.silent().put(peer.id(), Notices.cause(e));
            }
        }
        return survey;
    }
}
