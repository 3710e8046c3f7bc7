package io.qspace.internal.cluster;

import static io.qspace.internal.cluster.Node.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.MessageTypes;
import io.qspace.api.Persistence;
import io.qspace.api.Reports;
import io.qspace.internal.port.ChannelStatus.State;
import io.qspace.internal.port.ClusterCommand.ClusterMember;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.FaultyProxy;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where messages go in a cluster of a full repository F and two hosts of a queue Q. */
class RoutingTest extends Nodes {
    private Node f;
    private Node a;
    private Node b;
    private List<Node> hosts;

    @BeforeEach
    void formCluster() {
        f = repository("F");
        a = host("A", f, "DEFBIND(NOTFIXED) DEFPSIST(YES) DEFPRTY(7)");
        b = host("B", f, "DEFBIND(NOTFIXED) DEFPSIST(YES) DEFPRTY(7)");
        hosts = List.of(a, b);
        f.awaitHosts("Q", "A", "B");
    }

    @Test
    void messagesAreSharedByTheReceiversWeightsAndTakeTheQueuesDefaults() {
        a.mqsc("ALTER CHANNEL(C.A) CHLTYPE(CLUSRCVR) CLWLWGHT(99)");
        b.mqsc("ALTER CHANNEL(C.B) CHLTYPE(CLUSRCVR) CLWLWGHT(33)");
        eventually(() -> assertThat(f.mqsc("DISPLAY CLUSQMGR(*) CLWLWGHT")).contains("CLWLWGHT(99)", "CLWLWGHT(33)"));

        f.put("Q", Envelope.text("x").persistence(Persistence.QUEUE_DEFAULT).queuePriority());
        f.put("Q", 39);

        awaitDepths("Q", hosts, 30, 10);
        Envelope first = a.get("Q").envelope();
        assertThat(first.priority()).isEqualTo(80);
        assertThat(first.isPersistent()).isTrue();
    }

    @Test
    void aHostKeepsItsOwnMessagesUnlessToldOtherwiseOrInhibited() {
        a.put("Q", 4);
        awaitDepths("Q", hosts, 4, 0);

        a.mqsc("ALTER QMGR CLWLUSEQ(ANY)");
        a.put("Q", 4);
        awaitDepths("Q", hosts, 6, 2);

        a.put("queue://A/Q", 2);
        awaitDepths("Q", hosts, 8, 2);

        a.mqsc("ALTER QLOCAL(Q) CLWLUSEQ(LOCAL) PUT(DISABLED)");
        a.put("Q", 2);
        awaitDepths("Q", hosts, 8, 4);

        b.mqsc("ALTER QLOCAL(Q) PUT(DISABLED)");
        eventually(() -> assertThat(f.mqsc("DISPLAY QCLUSTER(Q) PUT")).doesNotContain("PUT(ENABLED)"));
        assertRefused(2268, "every instance of cluster queue Q", () -> f.put("Q", 1));
    }

    @Test
    void aSessionIsBoundUntilItIsResetAndAGroupForGood() {
        f.mqsc("DEFINE QALIAS(ONE) TARGET(Q) DEFBIND(OPEN)\nDEFINE QALIAS(GROUPS) TARGET(Q) DEFBIND(GROUP)");

        f.put("ONE", 5);
        awaitDepths("Q", hosts, 5, 0);
        f.session().reset();
        f.put("ONE", 3);
        awaitDepths("Q", hosts, 5, 3);

        for (int sequence = 1; sequence <= 3; sequence++) {
            try (SpaceSession session = f.connect()) {
                for (String group : List.of("g1", "g2", "g3")) {
                    session.put(
                            "GROUPS", Envelope.text(group).groupId(group).groupSequence(sequence), Scope.AUTO_COMMIT);
                }
            }
        }
        awaitDepths("Q", hosts, 11, 6);
        assertThat(b.browse("Q").stream().flatMap(message -> message.envelope().groupId().stream()))
                .containsExactly("g2", "g2", "g2");
    }

    @Test
    void theSegmentsOfAMessageStayTogether() {
        for (int offset = 0; offset < 4; offset++) {
            f.put("Q", Envelope.text("x").groupId("g").segment(offset, offset == 3));
        }

        awaitDepths("Q", hosts, 4, 0);
    }

    @Test
    void aRepeatedKeyReachesNoSecondInstance() {
        a.mqsc("ALTER QLOCAL(Q) CLWLUSEQ(ANY)");
        for (Node sender : List.of(f, a)) {
            assertThat(Stream.generate(() -> sender.session()
                                    .put("Q", Envelope.text("x").onlyOnce(sender.name), Scope.AUTO_COMMIT))
                            .limit(3)
                            .map(receipt -> receipt.isDuplicate()))
                    .containsExactly(false, true, true);
        }
        eventually(() -> assertThat(a.depth("Q") + b.depth("Q")).isEqualTo(2));
    }

    @Test
    void whatIsNotFixedLeavesADeadMemberAndWhatIsWaitsForIt() throws IOException {
        f.mqsc("STOP CHANNEL(C.A)\nSTOP CHANNEL(C.B)");
        f.put("Q", 6);
        f.put("queue://A/Q", Envelope.text("for A"));
        a.stop();
        f.mqsc("START CHANNEL(C.A)\nSTART CHANNEL(C.B)");

        awaitDepths("Q", List.of(b), 6);
        eventually(() ->
                assertThat(f.members("A")).extracting(ClusterMember::state).containsExactly(State.RETRYING));
        f.put("Q", 4);
        awaitDepths("Q", List.of(b), 10);

        a.start();
        assertThat(a.get("Q").text()).isEqualTo("for A");
        awaitDepths(TRANSMIT, List.of(f), 0);
        assertThat(a.depth("Q")).isZero();
    }

    @Test
    void aBatchInDoubtIsNeverRerouted() throws IOException {
        FaultyProxy proxy = interpose(f, a);
        proxy.refuse();
        proxy.cutAt(FaultyProxy.Moment.BEFORE_ANSWER, "in doubt");

        f.put("Q", Envelope.text("in doubt"));
        eventually(() -> assertThat(f.mqsc("DISPLAY CHSTATUS(C.A) ALL")).contains("STATUS(RETRYING)", "INDOUBT(YES)"));
        f.stop();
        f.start().mqsc("STOP CHANNEL(C.A)\nSTOP CHANNEL(C.B)");
        f.put("Q", 4);
        f.mqsc("START CHANNEL(C.B)");
        awaitDepths("Q", hosts, 1, 4);

        proxy.heal();
        f.mqsc("START CHANNEL(C.A)");
        awaitDepths(TRANSMIT, List.of(f), 0);
        assertThat(a.browse("Q")).extracting(Delivery::text).containsExactly("in doubt");
        assertThat(b.depth("Q")).isEqualTo(4);
    }

    @Test
    void aBatchInDoubtWithAnEvictedMemberCanBeResolvedAfterARestart() throws IOException {
        FaultyProxy proxy = interpose(f, a);
        proxy.stall(FaultyProxy.Direction.values());
        f.put("Q", Envelope.text("in doubt"));
        eventually(() -> assertThat(f.mqsc("DISPLAY CHSTATUS(C.A) ALL")).contains("INDOUBT(YES)"));
        a.stop();
        proxy.refuse();
        proxy.cut();
        f.mqsc("RESET CLUSTER(C) ACTION(FORCEREMOVE) QMNAME(A) QUEUES(YES)");
        f.awaitHosts("Q", "B");
        f.stop();
        f.start();

        assertThat(f.mqsc("DISPLAY CHSTATUS(C.A) ALL")).contains("RQMNAME(A)", "INDOUBT(YES)");
        f.mqsc("RESOLVE CHANNEL(C.A) ACTION(BACKOUT)");

        assertThat(b.get("Q").text()).isEqualTo("in doubt");
        awaitDepths(TRANSMIT, List.of(f), 0);
    }

    @Test
    void aSilentMembersBacklogHoldsUpNeitherMessagesNorNewsForTheOthers() {
        FaultyProxy proxy = interpose(f, a);
        proxy.stall(FaultyProxy.Direction.values());
        f.put("queue://A/Q", 120);

        f.put("queue://B/Q", 3);
        b.mqsc("DEFINE QLOCAL(NEWS) CLUSTER(C)");
        f.awaitHosts("NEWS", "B");
        Node late = node("LATE").join("C", f);
        late.put("NEWS", 1);

        awaitDepths("NEWS", List.of(b), 1);
        awaitDepths("Q", hosts, 0, 3);
        proxy.heal();
        awaitDepths("Q", hosts, 120, 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 300})
    void aSilentMemberIsLeftOnlyItsBatchInDoubtWhateverItsHeartbeat(int heartbeat) {
        a.mqsc("ALTER CHANNEL(C.A) CHLTYPE(CLUSRCVR) BATCHSZ(1) HBINT(" + heartbeat + ")");
        FaultyProxy proxy = interpose(f, a);
        proxy.stall(FaultyProxy.Direction.values());

        f.put("Q", 20);

        eventually(() -> assertThat(b.depth("Q")).isGreaterThanOrEqualTo(19));
        proxy.heal();
        awaitDepths(TRANSMIT, List.of(f), 0);
        assertThat(hosts.stream().flatMap(host -> host.browse("Q").stream()).map(Delivery::text))
                .hasSize(20)
                .doesNotHaveDuplicates();
        long before = a.depth("Q");
        eventually(() -> {
            f.put("Q", 1);
            assertThat(a.depth("Q")).as("A has its share again").isGreaterThan(before);
        });
    }

    @Test
    void whatIsNotFixedLeavesAnInstanceThatIsFull() {
        a.mqsc("ALTER QLOCAL(Q) MAXDEPTH(2)\nALTER CHANNEL(C.A) CHLTYPE(CLUSRCVR) MRTMR(3600000)");
        f.mqsc("STOP CHANNEL(C.A)\nSTART CHANNEL(C.A)");

        f.put("Q", 20);

        awaitDepths("Q", hosts, 2, 18);
        assertThat(a.depth(ERRORS)).isZero();
    }

    @Test
    void priorityYieldsToAMemberThatIsDownAndRankDoesNot() throws IOException {
        a.mqsc(
                "ALTER CHANNEL(C.A) CHLTYPE(CLUSRCVR) CLWLPRTY(5)\nDEFINE QLOCAL(R) CLUSTER(C) DEFBIND(NOTFIXED) CLWLRANK(1)");
        b.mqsc("DEFINE QLOCAL(R) CLUSTER(C) DEFBIND(NOTFIXED)");
        f.awaitHosts("R", "A", "B");
        f.put("Q", 4);
        awaitDepths("Q", hosts, 4, 0);
        awaitDepths(TRANSMIT, List.of(f), 0);

        a.stop();
        eventually(() ->
                assertThat(f.members("A")).extracting(ClusterMember::state).containsExactly(State.RETRYING));
        f.put("R", 2);
        f.put("Q", 3);
        awaitDepths("Q", List.of(b), 3);

        a.start();
        awaitDepths("R", hosts, 2, 0);
    }

    @Test
    void aMessageThatFindsItsInstanceGoneIsSentOn() {
        b.mqsc("SUSPEND QMGR CLUSTER(C)");
        eventually(() -> assertThat(f.members("B")).allMatch(ClusterMember::suspended));
        a.mqsc("STOP CHANNEL(C.F)\nDELETE QLOCAL(Q)");
        f.put("Q", 3);
        awaitDepths(TRANSMIT, List.of(f), 0);
        assertThat(f.hostsOf("Q")).containsExactly("A", "B");

        a.mqsc("START CHANNEL(C.F)");
        awaitDepths("Q", List.of(b), 3);
    }

    @Test
    void aSuspendedMemberGetsOnlyWhatNoOtherCanTake() {
        a.mqsc("DEFINE QLOCAL(ONLY) CLUSTER(C)\nSUSPEND QMGR CLUSTER(C)");
        eventually(() -> assertThat(f.members("A")).allMatch(ClusterMember::suspended));
        f.put("Q", 4);
        f.put("ONLY", 1);
        awaitDepths("Q", hosts, 0, 4);
        awaitDepths("ONLY", List.of(a), 1);

        a.mqsc("SUSPEND QMGR CLUSTER(C) MODE(FORCE)");
        assertThat(a.members("A")).extracting(ClusterMember::state).containsExactly(State.STOPPED);

        a.mqsc("RESUME QMGR CLUSTER(C)");
        f.put("ONLY", 1);
        awaitDepths("ONLY", List.of(a), 2);
        eventually(() ->
                assertThat(f.members("A")).allMatch(member -> !member.suspended() && member.state() == State.RUNNING));
        f.put("Q", 4);
        awaitDepths("Q", hosts, 2, 6);
    }

    @Test
    void repliesAndReportsFindAMemberThatTheirSenderHasNeverHeardOf() {
        Node client = node("CLIENT").join("C", f);
        client.mqsc("DEFINE QLOCAL(REPLIES)");
        client.put("queue://A/Q", Envelope.text("ask").replyTo("REPLIES"));
        client.put(
                "queue://B/Q",
                Envelope.text("tell")
                        .replyTo("REPLIES")
                        .reports(Reports.none().on(Reports.Event.ARRIVAL, Reports.Data.NONE)));
        assertThat(client.get("REPLIES").envelope().feedback()).isEqualTo(MessageTypes.ARRIVED);

        Delivery request = a.get("Q");
        assertThat(a.members("CLIENT")).isEmpty();
        a.put(request.envelope().replyTo().orElseThrow(), Envelope.text("answer"));
        assertThat(client.get("REPLIES").text()).isEqualTo("answer");
    }

    @Test
    void aliasesRemoteQueuesAndSpaceAliasesAreShared() {
        a.mqsc("""
                DEFINE QLOCAL(PRIVATE)
                DEFINE QALIAS(FRONT) TARGET(PRIVATE) CLUSTER(C)
                DEFINE QREMOTE(ONWARD) RNAME(Q) RQMNAME(B) CLUSTER(C)
                DEFINE QREMOTE(EAST) RQMNAME(A) CLUSTER(C)
                """);
        f.mqsc("DEFINE QREMOTE(ANYWHERE) RNAME(' ') RQMNAME(' ')");
        f.awaitHosts("EAST", "A");

        f.put("FRONT", 1);
        f.put("queue://EAST/PRIVATE", 1);
        f.put("ONWARD", 1);
        awaitDepths("PRIVATE", List.of(a), 2);
        awaitDepths("Q", hosts, 0, 1);

        f.put("queue://ANYWHERE/Q", 2);
        awaitDepths("Q", hosts, 1, 2);
        assertRefused(2085, "no queue PRIVATE", () -> f.put("PRIVATE", 1));
        assertThat(f.mqsc("DISPLAY QCLUSTER(*) CLUSQT"))
                .contains("CLUSQT(QALIAS)", "CLUSQT(QREMOTE)", "CLUSQT(QMGR)", "CLUSQT(QLOCAL)");
    }

    @Test
    void anExitChoosesAndABadOneLosesNothing() {
        f.mqsc("ALTER QMGR CLWLEXIT('%s') CLWLDATA('home')".formatted(ByProperty.class.getName()));
        for (int i = 0; i < 3; i++) {
            f.put("Q", Envelope.text("x").property("home", "B"));
        }
        awaitDepths("Q", hosts, 0, 3);
        assertRefused(
                2266,
                "NoSuchElementException",
                () -> f.put("Q", Envelope.text("x").property("home", "Z")));

        f.mqsc("STOP CHANNEL(C.A)\nALTER QMGR CLWLEXIT('java.lang.Thread')");
        assertRefused(2267, "lists it as a service", () -> f.put("Q", 1));

        // A report is made under the space's lock, so it waits for the exit to be called elsewhere.
        f.mqsc("DEFINE QLOCAL(HERE)");
        f.put(
                "HERE",
                Envelope.text("x").replyTo("Q").reports(Reports.none().on(Reports.Event.ARRIVAL, Reports.Data.NONE)));
        assertThat(f.depth(TRANSMIT)).isPositive();
        f.mqsc("ALTER QMGR CLWLEXIT(' ')");
        awaitDepths("Q", hosts, 0, 4);
        assertThat(f.depth(ERRORS)).isZero();
    }
}
