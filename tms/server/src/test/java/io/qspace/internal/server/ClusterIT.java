package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.WorkloadExit;
import io.qspace.internal.mqsc.Report;
import io.qspace.internal.mqsc.ScriptText;
import io.qspace.internal.net.Attach;
import io.qspace.internal.port.ChannelCommand;
import io.qspace.internal.port.ChannelStatus;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.FaultyProxy;
import io.qspace.testing.Jvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Four servers, each behind a proxy. GATE is a partial repository and sends; A, B and C each host ORDERS. */
class ClusterIT {
    private static final String TRANSMIT = "SYSTEM.CLUSTER.TRANSMIT.QUEUE";
    private static final Pattern SERVING = Pattern.compile("at qspace://127\\.0\\.0\\.1:(\\d+)\\R");

    @TempDir
    Path temp;

    private final List<Member> members = new ArrayList<>();
    private int sent;

    @AfterEach
    void stopAll() {
        members.forEach(member -> member.proxy.refuse());
        members.forEach(Member::kill);
        members.forEach(member -> member.proxy.close());
    }

    @Test
    void messagesAreSpreadEvenlyAvoidASuspendedOrDeadMemberAndArriveOnceEach() throws Exception {
        Member a = new Member("A");
        Member b = new Member("B");
        Member c = new Member("C");
        Member gate = new Member("GATE");
        List<Member> hosts = List.of(a, b, c);
        for (Member member : members) {
            member.awaitStart();
        }
        String queue = "DEFINE QLOCAL(ORDERS) CLUSTER(SHOP) DEFBIND(NOTFIXED) MAXDEPTH(999999)";
        gate.join(a, "");
        c.join(b, queue);
        b.join(a, "ALTER QMGR REPOS(SHOP)\n" + queue);
        a.join(b, "ALTER QMGR REPOS(SHOP)\n" + queue);
        eventually(() -> assertThat(a.mqsc("DISPLAY CLUSQMGR(*)")).contains("CLUSQMGR(GATE)"));
        for (Member repository : List.of(a, b)) {
            eventually(() -> assertThat(repository.mqsc("DISPLAY QCLUSTER(ORDERS)"))
                    .contains("CLUSQMGR(A)", "CLUSQMGR(B)", "CLUSQMGR(C)"));
        }
        awaitShown(gate, "A", "STATUS(RUNNING)");
        awaitShown(gate, "B", "STATUS(RUNNING)");

        new Shell(temp)
                .pipe("order " + sent++, "put", temp.resolve("GATE"), "ORDERS")
                .expect(0);
        awaitDrained(gate, hosts);
        assertShared(gate, 300, hosts, 100, 100, 100);

        b.mqsc("SUSPEND QMGR CLUSTER(SHOP)");
        awaitShown(gate, "B", "SUSPEND(YES)");
        assertShared(gate, 200, hosts, 100, 0, 100);
        b.mqsc("RESUME QMGR CLUSTER(SHOP)");
        awaitShown(gate, "B", "SUSPEND(NO)");

        // Every link is lost at every step of a batch.
        for (FaultyProxy.Moment moment : FaultyProxy.Moment.values()) {
            for (Member host : hosts) {
                int cuts = host.proxy.cuts();
                host.proxy.cutAt(moment, "Batch");
                eventually(() -> {
                    send(gate, 15);
                    assertThat(host.proxy.cuts()).isGreaterThan(cuts);
                });
            }
        }
        awaitDrained(gate, hosts);

        // C dies with a batch landed and not confirmed, and more behind it.
        long before = c.depth("ORDERS");
        c.proxy.stall(FaultyProxy.Direction.TO_CLIENT);
        send(gate, 30);
        eventually(() -> assertThat(c.depth("ORDERS")).isGreaterThan(before));
        send(gate, 300);
        c.kill();
        awaitShown(gate, "C", "STATUS(RETRYING)");
        eventually(() -> assertThat(gate.mqsc("DISPLAY CHSTATUS(TO.C) ALL")).contains("INDOUBT(YES)", "XQMSGSA(0)"));
        awaitDrained(gate, List.of(a, b));
        assertShared(gate, 200, List.of(a, b), 100, 100);

        // The sender dies too, amid its batches to the others.
        send(gate, 900);
        gate.kill();
        gate.serve();
        c.serve();
        gate.awaitStart();
        c.awaitStart();
        awaitDrained(gate, hosts);
        assertShared(gate, 300, hosts, 100, 100, 100);

        assertThat(hosts.stream().flatMap(host -> host.texts("ORDERS").stream()))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, sent).mapToObj(i -> "order " + i).toList());
        eventually(() -> assertThat(gate.depth(TRANSMIT)).isZero());
        assertThat(members).allMatch(member -> member.depth("SYSTEM.ERROR.QUEUE") == 0);
    }

    @Test
    void aServerPublishesItsPortAndFindsAnExitOnItsClassPath() throws Exception {
        Path services = Files.createDirectories(temp.resolve("exit/META-INF/services"));
        Files.writeString(services.resolve(WorkloadExit.class.getName()), Doubting.class.getName());
        Member alone = new Member(
                "ALONE",
                "--classpath",
                temp.resolve("exit")
                        + File.pathSeparator
                        + Path.of("target/test-classes").toAbsolutePath());
        int port = alone.awaitStart();

        alone.mqsc("""
                ALTER QMGR REPOS(SHOP) CLWLEXIT('%s')
                DEFINE CHANNEL(TO.+QMNAME+) CHLTYPE(CLUSRCVR) CLUSTER(SHOP)
                DEFINE QLOCAL(ORDERS) CLUSTER(SHOP)
                """.formatted(Doubting.class.getName()));

        assertThat(alone.mqsc("DISPLAY CLUSQMGR(ALONE)")).contains("CONNAME(127.0.0.1(" + port + "))");
        assertThatThrownBy(() -> send(alone, 1)).hasMessageContaining("not sure of ALONE");
    }

    public static final class Doubting implements WorkloadExit {
        @Override
        public Instance choose(Request request) {
            throw new IllegalStateException("not sure of " + request.proposal().space());
        }
    }

    /** Shares are right to within two, since turns may have been due already. */
    private void assertShared(Member gate, int count, List<Member> hosts, long... shares) {
        long[] before = hosts.stream().mapToLong(host -> host.depth("ORDERS")).toArray();
        send(gate, count);
        eventually(() -> assertThat(
                        hosts.stream().mapToLong(host -> host.depth("ORDERS")).sum())
                .isEqualTo(Arrays.stream(before).sum() + count));
        for (int i = 0; i < shares.length; i++) {
            assertThat(hosts.get(i).depth("ORDERS") - before[i])
                    .as("the share of %s", hosts.get(i).name)
                    .isCloseTo(shares[i], within(shares[i] == 0 ? 0L : 2L));
        }
    }

    private void send(Member gate, int count) {
        SpaceSession session = gate.session();
        session.begin();
        for (int i = 0; i < count; i++) {
            session.put("ORDERS", Envelope.text("order " + sent++), Scope.LOCAL);
        }
        session.commit();
    }

    private static void awaitShown(Member gate, String member, String field) {
        eventually(
                () -> assertThat(gate.mqsc("DISPLAY CLUSQMGR(" + member + ")")).contains(field));
    }

    /** Waits until the channels to these hosts are well, and all that is left to send is in doubt with others. */
    private static void awaitDrained(Member gate, List<Member> hosts) {
        eventually(() -> {
            long waiting = gate.depth(TRANSMIT);
            for (ChannelStatus status : gate.session()
                    .administer(new ChannelCommand.InquireChannels("*"))
                    .channels()) {
                if (status.type().equals("CLUSSDR")
                        && hosts.stream().anyMatch(host -> host.name.equals(status.peer()))) {
                    assertThat(status.state()).isIn(ChannelStatus.State.RUNNING, ChannelStatus.State.INACTIVE);
                } else {
                    waiting -= status.progress().inDoubt();
                }
            }
            assertThat(waiting).isZero();
        });
    }

    private static void eventually(ThrowingRunnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofMinutes(2))
                .untilAsserted(assertion);
    }

    /** Others call only its proxy, which calls only the port of a server that is running. */
    private final class Member {
        final String name;
        final FaultyProxy proxy = FaultyProxy.to(0);
        private Jvm server;
        private @Nullable Space space;
        private @Nullable SpaceSession session;

        Member(String name, Object... options) throws IOException {
            this.name = name;
            proxy.refuse();
            server = serve(options);
            members.add(this);
        }

        Jvm serve(Object... options) throws IOException {
            Object[] arguments = Stream.concat(Stream.of("serve", temp.resolve(name), "--port", 0), Stream.of(options))
                    .toArray();
            server = Jvm.ofJar(temp, System.getProperty("qspace.jar"), arguments);
            return server;
        }

        /** Returns the server's port. */
        int awaitStart() throws IOException {
            Matcher serving = SERVING.matcher("");
            eventually(() -> assertThat(serving.reset(server.output()).find())
                    .as(server.output())
                    .isTrue());
            int port = Integer.parseInt(serving.group(1));
            proxy.redirect(port);
            proxy.heal();
            space = Attach.open(SpaceUrl.parse("qspace:file:" + temp.resolve(name)));
            session = space.openSession();
            return port;
        }

        void join(Member repository, String more) {
            Report report = run("""
                    ALTER CHANNEL(SYSTEM.DEF.CLUSSDR) CHLTYPE(CLUSSDR) SHORTTMR(1) SHORTRTY(9999)
                    DEFINE CHANNEL(TO.+QMNAME+) CHLTYPE(CLUSRCVR) CLUSTER(SHOP) CONNAME('127.0.0.1(%d)')
                    DEFINE CHANNEL(TO.%s) CHLTYPE(CLUSSDR) CLUSTER(SHOP) CONNAME('127.0.0.1(%d)')
                    %s
                    """.formatted(proxy.port(), repository.name, repository.proxy.port(), more));
            assertThat(report.exitCode()).as(report.text()).isZero();
        }

        String mqsc(String command) {
            return run(command).text();
        }

        SpaceSession session() {
            return Objects.requireNonNull(session);
        }

        long depth(String queue) {
            return session().administer(new Command.DescribeQueue(queue)).depth();
        }

        List<String> texts(String queue) {
            try (QueueReader reader = session().openBrowser(queue, Match.any())) {
                return Stream.generate(reader::browse)
                        .takeWhile(Optional::isPresent)
                        .map(message -> message.orElseThrow().text())
                        .toList();
            }
        }

        /** With SIGKILL. */
        void kill() {
            proxy.refuse();
            server.close();
            proxy.cut();
            Optional.ofNullable(session).ifPresent(SpaceSession::close);
            Optional.ofNullable(space).ifPresent(Space::close);
        }

        private Report run(String script) {
            return Report.of(ScriptText.of(script), session());
        }
    }
}
