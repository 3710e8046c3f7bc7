package io.qspace.internal.space;

import io.qspace.internal.log.Segments;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.Explanation;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Says what holds a space's disk. It reads no message. */
record SpaceExplainer(Engine engine) {
    private static final int MOST_QUEUES = 10;

    private record Load(QueueState queue, long messages, long bytes, long consumers) {}

    Explanation explain() {
        List<Finding> findings = new ArrayList<>(fullDisk(engine));
        findings.addAll(pausedDelivery(engine, engine.guard.call(engine.state::messages)));
        findings.addAll(engine.guard.call(
                () -> Holders.ofTransactions(engine, SpaceExplainer::shareOf, engine.clock.millis())));
        List<Load> loads = engine.guard.call(() -> engine.state.definitions().queues().stream()
                .filter(queue -> queue.depth() > 0)
                .map(this::loadOf)
                .sorted(Comparator.comparingLong(Load::bytes).reversed())
                .toList());
        loads.stream().limit(MOST_QUEUES).map(SpaceExplainer::ofQueue).forEach(findings::add);
        if (loads.size() > MOST_QUEUES) {
            findings.add(ofRest(loads.subList(MOST_QUEUES, loads.size())));
        }
        long needed = engine.guard.call(() -> engine.state.bodies().liveBytesBySegment().values().stream()
                .mapToLong(Long::longValue)
                .sum());
        long files = logBytes();
        findings.add(Finding.of(
                Cause.DISK_USE,
                0,
                Wording.size(Math.max(0, files - needed)) + " of the log is allocated ahead, or held messages that have"
                        + " gone. The space gives that back by itself, a segment at a time."));
        return new Explanation(
                "The log of space %s takes %s, of which %s is messages.%s"
                        .formatted(engine.identity().name(), Wording.size(files), Wording.size(needed), freeRoom()),
                findings);
    }

    static List<Finding> pausedDelivery(Engine engine, long messages) {
        return engine.guard.call(engine.state::isDeliveryPaused)
                ? List.of(Finding.of(
                        Cause.DELIVERY_PAUSED,
                        messages,
                        "Delivery from the whole space is paused, because it was restored from a backup. Its messages"
                                + " may have been processed since.",
                        Remedy.of("Once you have checked that, resume it", "resume")))
                : List.of();
    }

    static List<Finding> fullDisk(Engine engine) {
        return engine.room.isRefusing()
                ? List.of(
                        Finding.of(
                                Cause.DISK_FULL,
                                0,
                                "The disk is full, so senders are refused. Dequeues go on. Free some room, or let queues drain."))
                : List.of();
    }

    private static Holders.Share shareOf(Unit unit) {
        List<Command.QueueWork> contents = unit.contents();
        return Holders.shareOf(
                contents.stream().mapToLong(Command.QueueWork::dequeues).sum(),
                contents.stream().mapToLong(Command.QueueWork::enqueues).sum());
    }

    private Load loadOf(QueueState queue) {
        Tally tally = queue.tally();
        return new Load(queue, tally.depth(), tally.bytes(true) + tally.bytes(false), engine.handles.inputs(queue));
    }

    private static Finding ofQueue(Load load) {
        String name = load.queue().name();
        String text =
                "%s is %s on queue %s".formatted(Wording.size(load.bytes()), Wording.messages(load.messages()), name);
        return switch (name) {
            case BuiltIns.AUDIT_QUEUE ->
                Finding.of(Cause.DISK_USE, load.messages(), text + ", the audit trail, which is never trimmed.");
            case BuiltIns.KEPT_QUEUE ->
                Finding.of(
                        Cause.DISK_USE,
                        load.messages(),
                        text + ", which are copies that expire by themselves.",
                        Remedy.ofMqsc("See which queues keep them", "DISPLAY QLOCAL(*) WHERE(KEEPFOR GT 0)"));
            case BuiltIns.ERROR_QUEUE ->
                Finding.of(Cause.PARKED, load.messages(), text + ".", Remedy.of("See why they failed", "errors", name));
            default ->
                Finding.of(
                        Cause.DISK_USE,
                        load.messages(),
                        text + ", which has " + Wording.count(load.consumers(), "consumer") + ".",
                        Remedy.of("See why they wait", "explain", name));
        };
    }

    private static Finding ofRest(List<Load> loads) {
        long messages = loads.stream().mapToLong(Load::messages).sum();
        return Finding.of(
                Cause.DISK_USE,
                messages,
                "%s is %s on %s."
                        .formatted(
                                Wording.size(
                                        loads.stream().mapToLong(Load::bytes).sum()),
                                Wording.messages(messages),
                                Wording.count(loads.size(), "smaller queue")),
                Remedy.ofMqsc("List them", "DISPLAY QLOCAL(*) WHERE(CURDEPTH GT 0)"));
    }

    private long logBytes() {
        Segments segments = engine.storage.segments();
        return segments.numbers().stream().mapToLong(segments::capacityOf).sum();
    }

    private String freeRoom() {
        try {
            return " Its disk has "
                    + Wording.size(engine.storage.environment().disk().usableBytes()) + " free.";
        } catch (IOException e) {
            return " Its disk's free room cannot be read: " + e;
        }
    }
}
