package io.qspace.testing;

import static io.qspace.testing.SimulatedSpace.xid;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Persistence;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reports;
import io.qspace.internal.client.Link;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.ChannelStanding;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.store.Restore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;

/**
 * The stored spaces that every later version must open. {@link #main} writes one for a new format level; a fixture that
 * has been released is never written again.
 */
public final class FormatFixture {
    public static final SpaceIdentity PEER = new SpaceIdentity("PEER", new UUID(1, 2), new UUID(3, 4));

    private FormatFixture() {}

    public static Path unpack(int level, Path directory) throws IOException {
        Files.createDirectories(directory);
        try (var zip = new ZipInputStream(FormatFixture.class.getResourceAsStream("/format-" + level + ".zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.copy(zip, directory.resolve(entry.getName()));
            }
        }
        return directory;
    }

    /** Writes the zip file named by the argument. The same work is done before a restore and after, as by a crash. */
    public static void main(String[] arguments) throws Exception {
        SimulatedSpace space = new SimulatedSpace();
        populate(space, "OLD");
        SimulatedDisk restored = new SimulatedDisk();
        Restore.restore(space.disk(), space.environmentOn(restored), "operator");
        space.restartOn(restored);
        space.session().administer(new Command.ResumeDelivery());
        populate(space, "NEW");
        try (var zip = new ZipOutputStream(Files.newOutputStream(Path.of(arguments[0])))) {
            for (String name : space.disk().list()) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(space.disk().contents(name));
            }
        }
    }

    private static void populate(SimulatedSpace space, String queue) throws XAException {
        space.define(QueueDefinition.named(queue + ".FAILURES").order(QueueDefinition.Order.FIFO));
        space.define(QueueDefinition.named(queue)
                .maxDeliveries(2)
                .retryDelays(Duration.ofSeconds(1), Duration.ofSeconds(2))
                .errorQueue(queue + ".FAILURES")
                .maxDepth(100)
                .maxBodyBytes(500_000)
                .idempotencyWindow(Duration.ofDays(7)));
        Link link = space.link();
        space.put(queue, Envelope.text("parked").failTo(queue + ".FAILURES"));
        for (int i = 0; i < 2; i++) {
            takeAndRollBack(link, queue, reader -> reader.fail("boom"));
            space.pass(Duration.ofSeconds(1));
        }
        space.put(queue, Envelope.text("rejected").replyTo(queue + ".FAILURES"));
        takeAndRollBack(link, queue, reader -> reader.reject(Envelope.text("no funds")));
        for (String branch : List.of("forgotten", "forced", "prepared")) {
            space.put(queue, "taken by " + branch);
            link.xaResource().start(xid(queue + " " + branch), XAResource.TMNOFLAGS);
            take(link, queue);
            link.put(queue, Envelope.text("put by " + branch).priority(1));
            link.xaResource().end(xid(queue + " " + branch), XAResource.TMSUCCESS);
            link.xaResource().prepare(xid(queue + " " + branch));
            if (!branch.equals("prepared")) {
                link.session().administer(new Command.ForceOutcome(xid(queue + " " + branch), true));
            }
        }
        link.xaResource().forget(xid(queue + " forgotten"));
        populateObjects(space, queue);
        populateChannel(space, queue + ".PEER");
        space.put(queue, "retried");
        takeAndRollBack(link, queue, reader -> {});
        space.put(queue, "in flight");
        link.begin();
        take(link, queue).attempt(false);
        space.put(queue, Envelope.bytes(new byte[300_000]).priority(40).correlationId(new byte[] {1, 2}));
        space.put(queue, Envelope.text("volatile").nonPersistent());
        space.put(
                queue,
                Envelope.text("every fi\u00e9ld")
                        .priority(90)
                        .correlationId("c")
                        .replyTo("R")
                        .failTo("F")
                        .onlyOnce("key")
                        .availableAfter(Duration.ofHours(1))
                        .expiresAfter(Duration.ofDays(2))
                        .contentType("text/csv")
                        .type("order")
                        .groupId("g")
                        .groupSequence(3)
                        .lastInGroup()
                        .property("text", "t")
                        .property("boolean", true)
                        .property("byte", (byte) -1)
                        .property("short", (short) 2)
                        .property("int", 3)
                        .property("long", 4L)
                        .property("float", 5.5f)
                        .property("double", 6.5));
    }

    private static void populateObjects(SimulatedSpace space, String prefix) {
        String sorted = prefix + ".SORTED";
        space.defineQueue(
                sorted, "SORTBY=EXPIRATION,PRIORITY,TIME,LIFO", "OUTORDER=TOP,MSGID", "BOTHRESH=1", "GRPWAIT=YES");
        space.alterQueue(sorted, "DESCR=altered");
        space.define(ObjectKind.PROCESS, prefix + ".DELETED");
        space.session().administer(new ObjectCommand.Delete(ObjectKind.PROCESS, prefix + ".DELETED", false, false));
        space.define(ObjectKind.SUBSCRIPTION, prefix, "TOPICSTR=" + prefix + "/#", "DEST=" + sorted);

        space.put(sorted, Envelope.text("parked head").groupId("g"));
        takeAndRollBack(space.link(), sorted, reader -> {});
        space.put(sorted, Envelope.text("waits for its head").groupId("g"));
        space.put("topic://" + prefix + "/news", "published");
        MessageId expiring = space.put(sorted, Envelope.text("expires").expiresAfter(Duration.ofDays(3)))
                .id();
        space.put(sorted, Envelope.text("before").before(expiring));
        space.put(
                sorted,
                Envelope.text("top")
                        .atTop()
                        .replyTo("R")
                        .replyPersistence(Persistence.QUEUE_DEFAULT)
                        .messageType(70_000)
                        .feedback(80_000)
                        .returnCode(-5)
                        .reports(Reports.none().on(Reports.Event.EXPIRY, Reports.Data.ALL))
                        .neverExpires()
                        .segmentable()
                        .groupId("s")
                        .segment(7, true));
        var all = MessageCommand.Range.ALL;
        var edited = new MessageCommand.Selection(
                Match.messageId(space.put(sorted, "edited").id()), all, all, all, Optional.empty());
        space.session().administer(new MessageCommand.EditMessages(sorted, edited, new MessageCommand.SetPriority(1)));
    }

    /** Leaves a stopped channel with one message across, one in doubt and one waiting. */
    private static void populateChannel(SimulatedSpace space, String name) {
        space.defineQueue(name, "USAGE=XMITQ");
        space.define(ObjectKind.CHANNEL, name, "CHLTYPE=SVR", "XMITQ=" + name);
        List.of("landed", "in doubt", "waiting").forEach(text -> space.put("queue://" + name + "/Q", text));
        Dock dock = space.session().dock();
        try (Dock.Loader loader = dock.openLoader(dock.channel(name))) {
            for (int sequence = 1; sequence <= 2; sequence++) {
                dock.settle(name, true);
                loader.load(new Dock.Limits(1, 100, Duration.ZERO, 100), Duration.ZERO);
                dock.prepare(new ChannelPosition(name, PEER, sequence, 10L * sequence));
            }
        }
        dock.amend(name, standing -> new ChannelStanding(name, ChannelStanding.Intent.STOPPED, 7));
    }

    private static QueueReader take(Link link, String queue) {
        QueueReader reader = link.session().openReader(queue, Match.any());
        if (reader.get(link.scope(), Duration.ZERO).isEmpty()) {
            throw new IllegalStateException(queue + " is empty");
        }
        return reader;
    }

    private static void takeAndRollBack(Link link, String queue, Consumer<QueueReader> meanwhile) {
        link.begin();
        meanwhile.accept(take(link, queue));
        link.rollback();
    }
}
