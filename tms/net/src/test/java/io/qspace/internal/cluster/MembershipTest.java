package io.qspace.internal.cluster;

import static io.qspace.internal.cluster.Node.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Envelope;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.ClusterCommand;
import io.qspace.internal.port.ClusterCommand.ClusterMember;
import io.qspace.internal.port.ClusterCommand.MemberOrigin;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.repository.RepositoryQueue;
import io.qspace.internal.store.Environment;
import io.qspace.internal.store.Restore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How spaces join, learn, change and leave. */
class MembershipTest extends Nodes {
    @Test
    void aPartialRepositoryLearnsWhatItUsesAndHearsOfChanges() throws IOException {
        Node f1 = repository("F1");
        Node f2 = repository("F2", f1);
        Node a = host("A", f1, "DEFBIND(NOTFIXED)");
        Node user = node("USER").join("C", f2);
        f2.awaitHosts("Q", "A");
        user.awaitMembers("F1", "F2", "USER");
        assertThat(user.hostsOf("Q")).isEmpty();

        user.put("Q", 1);
        awaitDepths("Q", List.of(a), 1);
        assertThat(user.members("*"))
                .extracting(ClusterMember::space, ClusterMember::origin, ClusterMember::fullRepository)
                .containsExactly(
                        tuple("A", MemberOrigin.CLUSSDRA, false),
                        tuple("F1", MemberOrigin.CLUSSDRA, true),
                        tuple("F2", MemberOrigin.CLUSSDRB, true),
                        tuple("USER", MemberOrigin.CLUSRCVR, false));
        assertRefused(2085, "no queue LATER", () -> user.put("LATER", 1));
        assertRefused(2087, "NOBODY", () -> user.put("queue://NOBODY/Q", 1));

        f2.stop();
        a.mqsc("DEFINE QLOCAL(LATER) CLUSTER(C)\nALTER QLOCAL(Q) CLUSTER(' ')");
        user.awaitHosts("LATER", "A");
        user.awaitHosts("Q");
        assertThat(user.mqsc("DISPLAY CLUSQMGR(*) WHERE(QMTYPE EQ REPOS) CONNAME DEFTYPE"))
                .contains("CLUSQMGR(F1)", "CLUSTER(C)", "CHANNEL(C.F1)", "CONNAME(127.0.0.1(" + f1.port + "))")
                .doesNotContain("CLUSQMGR(A)");
    }

    @Test
    void whatWasLearnedOutlivesARestartAndServesAToolAndTheRestIsUnresolved() throws IOException {
        Node f = repository("F");
        Node a = host("A", f, "");
        Node user = node("USER").join("C", f);
        f.awaitHosts("Q", "A");
        user.put("Q", 1);
        f.stop();
        user.stop();

        try (Space space = Attach.open(user.url());
                SpaceSession tool = space.openSession()) {
            tool.put("Q", Envelope.text("while stopped"), Scope.AUTO_COMMIT);
            assertThat(tool.administer(new ClusterCommand.InquireClusterQueues("*"))
                            .queues())
                    .hasSize(1);
            assertRefused(2189, "start the space", () -> tool.put("OTHER", Envelope.empty(), Scope.AUTO_COMMIT));
            assertRefused(2059, "", () -> tool.administer(new ClusterCommand.RefreshCluster("C", false)));
        }

        user.start().put("Q", 1);
        awaitDepths("Q", List.of(a), 3);
        assertRefused(2189, "no full repository has answered", () -> user.put("OTHER", 1));
    }

    @Test
    void oneScriptServesEveryMemberInAnyOrder() {
        Node f = node("F");
        Node a = node("A");
        String receiver = "DEFINE CHANNEL(TO.+QMNAME+) CHLTYPE(CLUSRCVR) CLUSTER(C) SHORTTMR(1)\n";
        a.mqsc(receiver + "DEFINE CHANNEL(TO.+QMNAME+) CHLTYPE(CLUSSDR) CLUSTER(C) SHORTTMR(1) CONNAME(" + f.address()
                + ")");
        a.mqsc("DEFINE QLOCAL(Q) CLUSTER(C)");
        assertThat(a.members("SYSTEM.TEMPQMGR.*"))
                .extracting(ClusterMember::origin)
                .containsExactly(MemberOrigin.CLUSSDR);
        assertThat(a.tryMqsc("START CHANNEL(TO.+QMNAME+)").text()).contains("only finds a full repository");
        f.mqsc(receiver);
        eventually(() -> assertThat(a.mqsc("DISPLAY CHSTATUS(*)")).contains("CHANNEL(TO.F)", "STATUS(RUNNING)"));
        f.mqsc("ALTER QMGR REPOS(C)");

        f.awaitHosts("Q", "A");
        a.awaitMembers("A", "F");
        f.put("Q", 1);
        awaitDepths("Q", List.of(a), 1);
        assertThat(f.members("A").get(0).channel().attributes()).containsEntry("CONNAME", "127.0.0.1(" + a.port + ")");
    }

    @Test
    void aReceiverWithNoAddressTakesThatOfAListenerAndFollowsIt() throws IOException {
        Node f = repository("F");
        Node a = node("A").unlisted();
        a.mqsc("""
                DEFINE CHANNEL(C.A) CHLTYPE(CLUSRCVR) CLUSTER(C) SHORTTMR(1)
                DEFINE CHANNEL(C.F) CHLTYPE(CLUSSDR) CLUSTER(C) SHORTTMR(1) CONNAME(%s)
                DEFINE QLOCAL(Q) CLUSTER(C)
                """.formatted(f.address()));
        f.awaitHosts("Q", "A");
        f.put("Q", 1);
        assertThat(addressKnownTo(f, a)).isEmpty();

        String first = a.startListener("FIRST");

        awaitDepths("Q", List.of(a), 1);
        assertThat(addressKnownTo(f, a)).isEqualTo(first);

        String second = a.startListener("SECOND");
        a.mqsc("STOP LISTENER(FIRST)");

        eventually(() -> assertThat(addressKnownTo(f, a)).isEqualTo(second));
    }

    private static String addressKnownTo(Node observer, Node member) {
        return observer.members(member.name).get(0).channel().attributes().getOrDefault("CONNAME", "");
    }

    @Test
    void aNamelistPutsASpaceInSeveralClustersThatStayApart() {
        Node hub = node("HUB");
        hub.mqsc("""
                DEFINE NAMELIST(BOTH) NAMES(EAST, WEST)
                ALTER QMGR REPOSNL(BOTH)
                DEFINE CHANNEL(TO.HUB) CHLTYPE(CLUSRCVR) CLUSNL(BOTH) CONNAME(%s)
                DEFINE QLOCAL(SHARED) CLUSNL(BOTH)
                """.formatted(hub.address()));
        Node east = node("E").join("EAST");
        Node west = node("W").join("WEST");
        String sender = "DEFINE CHANNEL(TO.HUB) CHLTYPE(CLUSSDR) CONNAME(" + hub.address() + ") CLUSTER(%s)\n";
        east.mqsc(sender.formatted("EAST") + "DEFINE QLOCAL(Q) CLUSTER(EAST)");
        west.mqsc(sender.formatted("WEST"));
        hub.awaitHosts("Q", "E");

        east.put("SHARED", 1);
        west.put("SHARED", 1);
        awaitDepths("SHARED", List.of(hub), 2);
        assertRefused(2085, "no queue Q", () -> west.put("Q", 1));

        hub.mqsc("DEFINE QALIAS(BRIDGE) TARGET(Q) CLUSTER(WEST) DEFBIND(NOTFIXED)\nSUSPEND QMGR CLUSNL(BOTH)");
        west.put("BRIDGE", 1);
        awaitDepths("Q", List.of(east), 1);
        assertThat(hub.members("HUB")).hasSize(2).allMatch(ClusterMember::suspended);
    }

    @Test
    void aMemberThatIsRecreatedOrRestoredTakesItsOwnPlace() throws IOException {
        Node f = repository("F");
        Node a = host("A", f, "");
        f.awaitHosts("Q", "A");
        // A batch that is in doubt across a restore is left to an operator, so none is to be under way.
        a.mqsc("STOP CHANNEL(C.F)");
        a.session().administer(new Command.Backup(temp.resolve("backup").toString()));
        a.mqsc("START CHANNEL(C.F)\nDEFINE QLOCAL(NEWER) CLUSTER(C)");
        f.awaitHosts("NEWER", "A");
        f.put("Q", 2);
        awaitDepths("Q", List.of(a), 2);
        f.mqsc("STOP CHANNEL(C.A)");
        a.stop();

        Path copy = Files.createDirectories(temp.resolve("restored"));
        Restore.restore(new LocalDisk(temp.resolve("backup")), Environment.on(new LocalDisk(copy)), "test");
        a.startIn(copy).session().administer(new Command.ResumeDelivery());
        a.mqsc("START CHANNEL(C.F)");
        f.mqsc("START CHANNEL(C.A)");
        f.awaitHosts("NEWER");
        f.put("Q", 1);
        awaitDepths("Q", List.of(a), 1);
        f.mqsc("STOP CHANNEL(C.A)");
        a.stop();

        Node recreated = node("A").join("C", f);
        recreated.mqsc("DEFINE QLOCAL(FRESH) CLUSTER(C)");
        f.awaitHosts("FRESH", "A");
        assertThat(f.hostsOf("Q")).isEmpty();
        f.mqsc("START CHANNEL(C.A)");
        f.put("FRESH", 1);
        awaitDepths("FRESH", List.of(recreated), 1);
    }

    @Test
    void anEvictedMembersMessagesMoveOnOrBecomeDeadLettersAndItCanComeBack() {
        Node f = repository("F");
        Node a = host("A", f, "DEFBIND(NOTFIXED)");
        f.awaitHosts("Q", "A");
        f.mqsc("STOP CHANNEL(C.A)");
        f.put("queue://A/Q", Envelope.text("fixed"));
        assertThat(a.tryMqsc("RESET CLUSTER(C) ACTION(FORCEREMOVE) QMNAME(F)").text())
                .contains("no full repository");
        assertThat(f.tryMqsc("RESET CLUSTER(C) ACTION(FORCEREMOVE) QMNAME(X)").text())
                .contains("no other member X");
        assertThat(f.tryMqsc("REFRESH CLUSTER(C) REPOS(YES)").text()).contains("leave out REPOS(YES)");
        assertThat(f.tryMqsc("SUSPEND QMGR CLUSTER(D)").text()).contains("not in cluster D");

        f.mqsc("RESET CLUSTER(C) ACTION(FORCEREMOVE) QMNAME(A) QUEUES(YES)");

        f.awaitMembers("F");
        awaitDepths(TRANSMIT, List.of(f), 0);
        assertThat(f.browse(ERRORS)).extracting(message -> message.text()).containsExactly("fixed");
        assertRefused(2085, "no queue Q", () -> f.put("Q", 1));

        a.mqsc("REFRESH CLUSTER(C) REPOS(YES)");
        f.awaitHosts("Q", "A");
        f.mqsc("START CHANNEL(C.A)");
        a.awaitMembers("A", "F");
    }

    @Test
    void waitingMessagesSurviveARefreshAndFollowARenamedReceiverAndAMemberCanLeave() {
        Node f = repository("F");
        Node a = host("A", f, "");
        Node user = node("USER").join("C", f);
        f.awaitHosts("Q", "A");
        user.put("Q", 1);
        awaitDepths("Q", List.of(a), 1);
        user.mqsc("STOP CHANNEL(C.A)");
        user.put("Q", 2);

        user.mqsc("REFRESH CLUSTER(*)");
        user.awaitMembers("A", "F", "USER");
        a.mqsc("DEFINE CHANNEL(NEW.A) CHLTYPE(CLUSRCVR) CLUSTER(C)\nALTER CHANNEL(C.A) CHLTYPE(CLUSRCVR) CLUSTER(' ')");
        awaitDepths("Q", List.of(a), 3);

        a.mqsc("ALTER CHANNEL(NEW.A) CHLTYPE(CLUSRCVR) CLUSTER(' ')");
        user.awaitMembers("F", "USER");
        assertThat(a.members("*")).isEmpty();
        a.mqsc("REFRESH CLUSTER(C)");
        assertThat(a.depth(RepositoryQueue.NAME)).isZero();
        assertThat(List.of(f, a, user)).allMatch(node -> node.depth(ERRORS) == 0);
    }

    @Test
    void aMemberThatReturnsIsUsedAtOnceHoweverLongTheRetryInterval() throws IOException {
        Node f = repository("F");
        Node a = host("A", f, "");
        a.mqsc("ALTER CHANNEL(C.A) CHLTYPE(CLUSRCVR) SHORTTMR(3600) DESCR('patient')");
        eventually(() -> assertThat(f.mqsc("DISPLAY CLUSQMGR(A)")).contains("patient"));
        Node user = node("USER").join("C", f);
        a.stop();
        user.put("Q", 1);
        eventually(() -> assertThat(user.mqsc("DISPLAY CHSTATUS(C.A)")).contains("STATUS(RETRYING)"));

        awaitDepths("Q", List.of(a.start()), 1);
    }

    @Test
    void newsThatWaitedForAReceiverIsRepeatedToItsSuccessor() {
        Node f = repository("F");
        Node user = node("USER").join("C", f);
        assertRefused(2085, "no queue Q", () -> user.put("Q", 1));
        f.mqsc("STOP CHANNEL(C.USER)");
        host("A", f, "");
        f.awaitHosts("Q", "A");

        user.mqsc(
                "DEFINE CHANNEL(NEW) CHLTYPE(CLUSRCVR) CLUSTER(C)\nALTER CHANNEL(C.USER) CHLTYPE(CLUSRCVR) CLUSTER(' ')");

        user.awaitHosts("Q", "A");
    }

    @Test
    void aRefreshIntroducesAMemberToANewFullRepositoryWhichCanEvictItById() throws IOException {
        Node f = repository("F");
        Node a = host("A", f, "");
        f.awaitHosts("Q", "A");
        a.awaitMembers("A", "F");
        a.mqsc("STOP CHANNEL(C.F)");
        f.stop();
        f.startIn(temp.resolve("anew")).mqsc("ALTER QMGR REPOS(C)");
        f.join("C");

        a.mqsc("REFRESH CLUSTER(C)");
        a.mqsc("START CHANNEL(C.F)");
        f.awaitHosts("Q", "A");

        String id = a.session().identity().id().toString();
        f.mqsc("RESET CLUSTER(C) ACTION(FORCEREMOVE) QMID('" + id + "')");
        f.awaitMembers("F");
    }

    @Test
    void theCommandsShowWhatIsKnownAndRefuseWhatMakesNoSense() {
        Node alone = node("ALONE");
        assertThat(alone.tryMqsc("DISPLAY CLUSQMGR(*)").text()).contains("knows of no match");
        assertThat(alone.tryMqsc("REFRESH CLUSTER(C)").text()).contains("not in cluster C");

        Node f = repository("F");
        f.mqsc("DEFINE QLOCAL(Q) CLUSTER(C) DEFBIND(GROUP) CLWLRANK(3)\nDEFINE QLOCAL(PRIVATE)");
        assertThat(f.mqsc("DISPLAY QUEUE(*) TYPE(QCLUSTER) ALL"))
                .contains("QUEUE(Q)", "CLUSQMGR(F)", "CLUSTER(C)", "CLUSQT(QLOCAL)", "DEFBIND(GROUP)", "CLWLRANK(3)")
                .doesNotContain("PRIVATE");
        assertThat(f.mqsc("DISPLAY CLUSQMGR(F)"))
                .contains("QMTYPE(REPOS)", "DEFTYPE(CLUSRCVR)", "SUSPEND(NO)", "CLWLWGHT(50)")
                .contains("QMID(" + f.session().identity().id() + ")");
        Map.of(
                        "SUSPEND QMGR", "CLUSTER or CLUSNL",
                        "SUSPEND QMGR CLUSTER(C) CLUSNL(N)", "both given",
                        "RESUME QMGR CLUSNL(N)", "no namelist N",
                        "RESET CLUSTER(C) QMNAME(A)", "ACTION",
                        "RESET CLUSTER(C) ACTION(FORCEREMOVE) QMNAME(F)", "no other member F")
                .forEach((command, words) -> {
                    Report report = f.tryMqsc(command);
                    assertThat(report.exitCode()).as(command).isNotZero();
                    assertThat(report.text()).contains(words);
                });
    }
}
