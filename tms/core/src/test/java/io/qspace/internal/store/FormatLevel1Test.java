package io.qspace.internal.store;

import static io.qspace.testing.SimulatedSpace.xid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.Persistence;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.disk.LocalDisk;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.space.Engine;
import io.qspace.simulation.Coverage;
import io.qspace.testing.FormatFixture;
import io.qspace.testing.TestClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A space written at format level 1 opens whole. What queue OLD holds is in its checkpoint, and what NEW holds, which is
 * the same, in its log. These expectations never change.
 */
class FormatLevel1Test {
    private final TestClock clock = new TestClock();
    private final Coverage coverage = new Coverage();
    private Engine engine;
    private SpaceSession session;

    @BeforeEach
    void open(@TempDir Path directory) throws IOException {
        LocalDisk disk = new LocalDisk(FormatFixture.unpack(1, directory));
        Environment environment = new Environment(disk, clock, new Random(1), 1 << 20, 0);
        assertThat(Verifier.verifyStopped(environment).problems()).isEmpty();
        coverage.survey(disk);
        clock.advance(Duration.ofDays(1));
        engine = Engine.open(environment, "UNUSED");
        session = engine.openSession("tester", false, () -> {});
    }

    @AfterEach
    void close() throws IOException {
        engine.close();
    }

    private List<Delivery> browse(String queue) {
        QueueReader reader = session.openBrowser(queue, Match.any());
        return Stream.generate(reader::browse)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    @Test
    void holdsEveryKindOfRecordOfItsLevel() {
        assertThat(coverage.seen())
                .containsExactly(
                        "Alter",
                        "Attempted",
                        "Audited",
                        "Define",
                        "Delete",
                        "DeliverySet",
                        "Finished",
                        "Forgotten",
                        "Move",
                        "NumbersReserved",
                        "Park",
                        "Prepared",
                        "Put",
                        "Reach",
                        "Reincarnated",
                        "Remember",
                        "Retry",
                        "Stand",
                        "Take");
    }

    @ParameterizedTest
    @ValueSource(strings = {"OLD.PEER", "NEW.PEER"})
    void keepsWhereAChannelHadGot(String name) {
        Dock dock = session.dock();

        assertThat(dock.ledger(name))
                .isEqualTo(new Dock.Ledger(
                        new ChannelStanding(name, ChannelStanding.Intent.STOPPED, 7),
                        List.of(new ChannelPosition(name, FormatFixture.PEER, 1, 10)),
                        Optional.of(new ChannelPosition(name, FormatFixture.PEER, 2, 20))));
        dock.settle(name, false);
        assertThat(dock.openLoader(dock.channel(name)).load(new Dock.Limits(9, 999, Duration.ZERO, 99), Duration.ZERO))
                .map(cargo -> cargo.message().text() + " for " + cargo.transit().destination())
                .containsExactly("in doubt for queue://" + name + "/Q", "waiting for queue://" + name + "/Q");
    }

    @Test
    void keepsItsIdentityBranchesAndAuditTrail() throws Exception {
        assertThat(engine.identity().name()).isEqualTo("TEST");
        assertThat(session.xaRecover()).containsExactly(xid("NEW forced"), xid("NEW prepared"));
        assertThat(session.administer(new Command.ListBranches()).branches())
                .map(branch -> branch.state() + " " + branch.inherited() + " " + branch.contents())
                .containsExactly(
                        "FORCED_COMMIT true []",
                        "PREPARED true [OLD +1 -1]",
                        "FORCED_COMMIT false []",
                        "PREPARED false [NEW +1 -1]");
        assertThat(browse(Command.AUDIT_QUEUE)).hasSize(28);

        session.xaCommit(xid("NEW prepared"), false);

        assertThat(browse("NEW"))
                .map(Delivery::text)
                .endsWith("put by prepared")
                .doesNotContain("taken by prepared");
    }

    @ParameterizedTest
    @ValueSource(strings = {"OLD", "NEW"})
    void keepsItsQueuesMessagesAndKeys(String queue) {
        assertThat(session.administer(new Command.DescribeQueue(queue)).definition())
                .isEqualTo(QueueDefinition.named(queue)
                        .maxDeliveries(2)
                        .retryDelays(Duration.ofSeconds(1), Duration.ofSeconds(2))
                        .errorQueue(queue + ".FAILURES")
                        .maxDepth(100)
                        .maxBodyBytes(500_000)
                        .idempotencyWindow(Duration.ofDays(7)));
        List<Delivery> messages = browse(queue);
        assertThat(messages)
                .map(message -> (message.envelope().isText() ? message.text() : message.bytes().length + " bytes")
                        + " #" + message.deliveryCount())
                .containsExactly(
                        "every fi\u00e9ld #1",
                        "retried #2",
                        "in flight #2",
                        "300000 bytes #1",
                        "put by forgotten #1",
                        "put by forced #1");
        assertThat(session.openReader(queue, Match.correlationId(new byte[] {1, 2}))
                        .browse())
                .isPresent();
        assertThat(session.put(queue, Envelope.empty().onlyOnce("key"), Scope.AUTO_COMMIT)
                        .id())
                .isEqualTo(messages.get(0).id());
        assertThat(browse(queue + ".FAILURES"))
                .map(message -> {
                    Failure failure = message.failure().orElseThrow();
                    return List.of(
                            message.text(), failure.kind(), failure.origin(), failure.deliveryCount(), failure.cause());
                })
                .containsExactly(
                        List.of("parked", Failure.Kind.PARKED, queue, 2, "boom"),
                        List.of("boom", Failure.Kind.PARKED, queue, 2, "boom"),
                        List.of("no funds", Failure.Kind.REJECTED, queue, 1, "no funds"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"OLD", "NEW"})
    void keepsEveryFieldOfAMessage(String queue) {
        Delivery message = browse(queue).get(0);
        Envelope envelope = message.envelope();

        assertThat(message.sender()).isEqualTo("tester");
        assertThat(Stream.of(
                                envelope.correlationId(),
                                envelope.replyTo(),
                                envelope.failTo(),
                                envelope.contentType(),
                                envelope.type(),
                                envelope.groupId())
                        .map(Optional::orElseThrow))
                .containsExactly("c", "R", "F", "text/csv", "order", "g");
        assertThat(List.of(envelope.priority(), envelope.groupSequence(), envelope.isLastInGroup()))
                .containsExactly(90, 3, true);
        assertThat(envelope.availableAt()).contains(message.enqueuedAt().plus(Duration.ofHours(1)));
        assertThat(envelope.expiresAt()).contains(message.enqueuedAt().plus(Duration.ofDays(2)));
        assertThat(envelope.properties())
                .containsExactly(
                        entry("text", "t"),
                        entry("boolean", true),
                        entry("byte", (byte) -1),
                        entry("short", (short) 2),
                        entry("int", 3),
                        entry("long", 4L),
                        entry("float", 5.5f),
                        entry("double", 6.5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"OLD", "NEW"})
    void keepsItsObjectsAndTheOrderOfASortedQueue(String prefix) {
        session.put("topic://" + prefix + "/later", Envelope.text("published now"), Scope.AUTO_COMMIT);
        List<Delivery> messages = browse(prefix + ".SORTED");
        Envelope top = messages.get(0).envelope();

        assertThat(messages)
                .map(Delivery::text)
                .containsExactly("top", "before", "expires", "published", "published now", "edited");
        assertThat(messages.get(3).topic()).contains(prefix + "/news");
        assertThat(messages.get(5).envelope().priority()).isOne();
        assertThat(List.<Object>of(
                        top.replyPersistence(),
                        top.messageType(),
                        top.feedback(),
                        top.returnCode(),
                        top.reports().flags(),
                        top.segmentOffset()))
                .containsExactly(
                        Optional.of(Persistence.QUEUE_DEFAULT), 70_000, 80_000, -5L, 0xe00000, OptionalLong.of(7));
        assertThat(top.isNeverExpiring() && top.isSegmentable() && top.isLastSegment())
                .isTrue();
        assertThat(session.administer(new Command.DescribeQueue(prefix + ".SORTED"))
                        .depth())
                .isEqualTo(7);
        assertThat(session.administer(new ObjectCommand.Inquire(ObjectKind.PROCESS, prefix + "*"))
                        .objects())
                .isEmpty();
        assertThat(session.administer(new ObjectCommand.Inquire(ObjectKind.LOCAL_QUEUE, prefix + ".SORTED"))
                        .objects())
                .map(queue -> queue.definition().get(ObjectAttributes.DESCR))
                .containsExactly("altered");
    }
}
