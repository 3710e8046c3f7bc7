package io.qspace.internal.replica;

import static io.qspace.internal.replica.Group.A;
import static io.qspace.internal.replica.Group.B;
import static io.qspace.internal.replica.Group.C;
import static io.qspace.internal.replica.Group.D;
import static io.qspace.internal.replica.Group.E;
import static io.qspace.internal.replica.Group.eventually;
import static io.qspace.internal.replica.Work.get;
import static io.qspace.internal.replica.Work.put;
import static io.qspace.internal.replica.Work.texts;
import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Caller;
import io.qspace.internal.port.ReplicaCommand.DescribeMembers;
import io.qspace.internal.port.ReplicaCommand.HandOver;
import io.qspace.internal.port.ReplicaCommand.MemberRole;
import io.qspace.internal.port.ReplicaCommand.MemberStatus;
import io.qspace.internal.port.ReplicaCommand.RemoveMember;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.ReplicaFiles;
import io.qspace.internal.store.Restore;
import io.qspace.internal.store.SpaceCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How members come, fall behind, lose their disks and go. */
class MembershipTest {
    @TempDir
    Path root;

    @Test
    void snapshotsBoundTheLogAndBringBackAStaleOrEmptyMember() throws Exception {
        try (Group group = new Group(root, A, B, C).startAll()) {
            String leader = group.leader();
            String stale = group.follower();
            group.stop(stale);
            try (SpaceSession session = group.session()) {
                put(session, "KEPT", "while it was away");
                for (int i = 0; i < 150; i++) {
                    put(session, "CHURN", Work.ofLength(Group.SEGMENT_BYTES / 4, i));
                    get(session, "CHURN", Scope.AUTO_COMMIT);
                }
            }
            Path log = group.directoryOf(leader).resolve(Consensus.DIRECTORY);
            eventually().until(() -> bytesIn(log), bytes -> bytes < 20 * Group.SEGMENT_BYTES);
            eventually().until(() -> statusOf(group, stale).role(), MemberRole.SILENT::equals);
            assertThat(statusOf(group, stale).lag().orElseThrow()).isGreaterThanOrEqualTo(300);

            try (SpaceSession session = group.session()) {
                assertRefused(Reason.UNAVAILABLE, () -> session.administer(new HandOver(Optional.of(stale))))
                        .hasMessageContaining("does not answer");
            }

            group.start(stale);
            try (SpaceSession session = group.lead(stale)) {
                assertThat(texts(session, "KEPT")).containsExactly("while it was away");
            }

            group.stop(leader);
            Directories.delete(group.directoryOf(leader));
            group.start(leader);
            try (SpaceSession session = group.lead(leader)) {
                assertThat(texts(session, "KEPT")).containsExactly("while it was away");
                assertThat(texts(session, "CHURN")).isEmpty();
            }
            try (SpaceSession session = group.session()) {
                eventually()
                        .untilAsserted(() -> assertThat(session.administer(new DescribeMembers())
                                        .members())
                                .extracting(MemberStatus::lag)
                                .containsOnly(Optional.of(0L)));
            }
        }
    }

    @Test
    void fiveMembersServeWithoutTwoAndAcknowledgeNothingWithoutThree() throws Exception {
        try (Group group = new Group(root, A, B, C, D, E).startAll()) {
            List<String> reachable = new ArrayList<>(List.of(A, B, C, D, E));
            for (String text : List.of("with five", "with four")) {
                String leader = group.leader();
                try (SpaceSession session = group.session()) {
                    put(session, "KEPT", text);
                }
                group.network.isolate(leader);
                reachable.remove(leader);
                eventually().until(group::leader, reachable::contains);
            }
            reachable.remove(group.leader());
            try (SpaceSession session = group.session()) {
                put(session, "KEPT", "with three");
                group.network.isolate(reachable.get(0));
                assertThatThrownBy(() -> put(session, "UNSURE", "with two")).isInstanceOf(QSpaceException.class);
            }

            group.network.heal();
            try (SpaceSession session = group.session()) {
                assertThat(texts(session, "KEPT")).containsExactly("with five", "with four", "with three");
            }
        }
    }

    @Test
    void aSingleSpaceIsReplicatedAndItsMembersAreReplaced() throws Exception {
        try (Group group = new Group(root, A, B, C)) {
            SpaceIdentity identity;
            BranchId prepared;
            try (Space single = Space.open(urlOf(group.directoryOf(B)));
                    SpaceSession session = single.openSession()) {
                identity = session.identity();
                put(session, "Q", "from before");
                prepared = Work.branch(session, "old", () -> session.put("Q", Envelope.text("late"), Scope.BRANCH));
                session.xaPrepare(prepared);
            }
            Space.open(urlOf(group.directoryOf(A))).close();
            group.start(A);
            Member founder = group.start(B);
            assertRefused(Reason.UNAVAILABLE, () -> founder.open(Caller.ofThisProcess(), false));
            group.start(C);
            group.session().close();

            group.name(D);
            try (Space other = Space.open(urlOf(group.directoryOf(D)));
                    SpaceSession session = other.openSession()) {
                put(session, "Q", "of another space");
            }
            assertRefused(Reason.INVALID_ARGUMENT, () -> group.start(D)).hasMessageContaining("an empty directory");
            try (Space other = Space.open(urlOf(group.directoryOf(D)));
                    SpaceSession session = other.openSession()) {
                assertThat(texts(session, "Q")).containsExactly("of another space");
            }
            Directories.delete(group.directoryOf(D));
            group.start(D);

            try (SpaceSession session = group.lead(D)) {
                assertRefused(Reason.INVALID_ARGUMENT, () -> session.administer(new RemoveMember(D)))
                        .hasMessageContaining("hand over");
                assertRefused(Reason.INVALID_ARGUMENT, () -> session.administer(new RemoveMember("x")))
                        .hasMessageContaining("no member x");
                assertThat(session.administer(new RemoveMember(B)).members())
                        .extracting(MemberStatus::id)
                        .containsExactly(A, C, D);
                assertThat(session.identity()).isEqualTo(identity);
                session.xaCommit(prepared, false);
                assertThat(texts(session, "Q")).containsExactly("from before", "late");
            }
            assertRefused(Reason.UNAVAILABLE, founder::awaitEnd).hasMessageContaining("no longer a member");
        }
    }

    @Test
    void aMembersDirectoryIsNoSpaceButItsCopyCanBeRestored() throws Exception {
        try (Group group = new Group(root, A).startAll()) {
            try (SpaceSession session = group.session()) {
                put(session, "Q", "kept");
            }
            group.stop(A);
            Path directory = group.directoryOf(A);
            Path copy = directory.resolve(ReplicaFiles.COPY);

            assertRefused(Reason.UNKNOWN_SPACE, () -> Space.open(urlOf(directory)))
                    .hasMessageContaining("one member of a replicated space");
            assertRefused(Reason.UNKNOWN_SPACE, () -> Space.open(urlOf(copy))).hasMessageContaining("qspace restore");
            Environment target = Environment.on(SpaceCopy.targetAt(root.resolve("restored")));
            assertThat(Restore.restore(new LocalDisk(copy), target, "operator").messages())
                    .isEqualTo(1);

            group.name(B);
            assertRefused(Reason.INVALID_ARGUMENT, () -> new Member(group.settings(B, directory, Optional.empty())))
                    .hasMessageContaining("directory of member " + A);
            Directories.delete(directory.resolve(Consensus.DIRECTORY));
            assertRefused(Reason.DAMAGED, () -> group.start(A)).hasMessageContaining("has lost");
        }
    }

    private static SpaceUrl urlOf(Path directory) {
        return SpaceUrl.parse("qspace:file:" + directory + "?autoCreate=true");
    }

    private static MemberStatus statusOf(Group group, String member) {
        return group.members().members().stream()
                .filter(each -> each.id().equals(member))
                .findFirst()
                .orElseThrow();
    }

    private static long bytesIn(Path directory) throws IOException {
        long bytes = 0;
        for (Path each : Directories.list(directory)) {
            bytes += Files.isDirectory(each) ? bytesIn(each) : each.toFile().length();
        }
        return bytes;
    }
}
