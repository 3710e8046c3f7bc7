package io.qspace.internal.space;

import static io.qspace.internal.index.Table.NONE;

import io.qspace.api.Delivery;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.state.Census;
import io.qspace.internal.state.Entries;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.Groups;
import io.qspace.internal.state.Place;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Explains the messages that are due and that no one holds: whether their groups let them go, and anyone wants them. */
final class Line {
    /** How many are looked at, from the front. */
    private static final int SAMPLE = 1000;

    /** How much of them is read, to try selectors on. */
    private static final long SAMPLE_BYTES = 16 << 20;

    private final Inquiry inquiry;
    private final Engine engine;
    private final QueueState queue;
    private final boolean switchedOn;

    private final List<Entry> free = new ArrayList<>();
    private final List<Entry> behindGroup = new ArrayList<>();

    /** If reading is not switched on, no message is said to be merely waiting its turn. */
    Line(Inquiry inquiry, boolean switchedOn) {
        this.inquiry = inquiry;
        this.engine = inquiry.engine();
        this.queue = inquiry.queue();
        this.switchedOn = switchedOn;
    }

    List<Finding> findings() {
        Audience audience = engine.guard.call(() -> {
            sample().forEach(entry -> (isBehindGroup(entry) ? behindGroup : free).add(entry));
            return Audience.of(queue, engine);
        });
        List<Finding> findings = new ArrayList<>();
        long ready = inquiry.message().isPresent()
                ? free.size()
                : inquiry.size() - inquiry.census().notReadyOn(queue).count() - behindGroup.size();
        if (!free.isEmpty()) {
            findings.addAll(ofConsumers(audience, Math.max(ready, free.size())));
        }
        if (!behindGroup.isEmpty()) {
            findings.add(ofGroup(behindGroup.get(0)));
        }
        List<Entry> failed =
                free.stream().filter(entry -> entry.attempts().failed() > 0).toList();
        if (!failed.isEmpty()) {
            findings.add(Finding.of(
                    Cause.AWAITING_RETRY,
                    failed.size(),
                    "%s due for a retry%s. %s"
                            .formatted(
                                    inquiry.are(failed.size()), ofSample(), Delays.history(inquiry, failed.get(0)))));
        }
        return findings;
    }

    /** Under the lock. */
    private List<Entry> sample() {
        Entries entries = engine.state.entries();
        if (inquiry.message().isPresent()) {
            return inquiry.entries(Census.Standing.READY)
                    .filter(entry -> queue.ready().at(entry.place()) == entry.slot())
                    .toList();
        }
        return IntStream.iterate(
                        queue.ready().after(Place.START),
                        slot -> slot != NONE,
                        slot -> queue.ready().after(entries.placeOf(slot)))
                .limit(SAMPLE)
                .mapToObj(entries::describe)
                .toList();
    }

    /** Under the lock. */
    private boolean isBehindGroup(Entry entry) {
        Groups groups = queue.ready().groups();
        return groups.holderOf(entry.group()) != null || groups.mustWait(entry.slot());
    }

    private List<Finding> ofConsumers(Audience all, long ready) {
        if (all.isEmpty()) {
            return List.of(parked(ready).orElseGet(() -> noConsumer(ready)));
        }
        Audience working = all.those(each -> !each.stopped() && !each.outage());
        Audience down = all.those(Audience.Listener::outage);
        if (working.isEmpty()) {
            return List.of(down.isEmpty() ? stopped(all, ready) : outage(down, ready));
        }
        long unwanted = all.isChoosy() ? countUnwanted(all) : 0;
        List<Finding> findings = new ArrayList<>();
        if (unwanted > 0) {
            findings.add(Finding.of(
                    Cause.NO_MATCHING_SELECTOR,
                    unwanted,
                    "%s matched by no consumer's selector%s: %s."
                            .formatted(inquiry.are(unwanted), ofSample(), all.wishes()),
                    look("Compare the properties")));
        }
        if (switchedOn && unwanted < free.size()) {
            findings.add(Finding.of(
                    Cause.IN_LINE,
                    ready - unwanted,
                    "%s ready for %s. If that lasts, the consumers are slow, too few (see maxSession), or not receiving."
                            .formatted(inquiry.are(ready - unwanted), working.names())));
        }
        return findings;
    }

    /** An error queue is meant to have no consumer. It is known by the message at its front. */
    private Optional<Finding> parked(long ready) {
        return engine.store
                .readIfWhole(free.get(0))
                .flatMap(FailureSurvey::ownFailureOf)
                .map(failure -> Finding.of(
                        Cause.PARKED,
                        ready,
                        "%s parked here for an operator. %s came from %s. The cause: %s"
                                .formatted(
                                        inquiry.are(ready),
                                        ready == 1 ? "It" : "The first",
                                        failure.origin(),
                                        failure.cause()),
                        inquiry.remedy("See the origins and causes", "errors"),
                        inquiry.remedy("Once they are mended, send back", "replay", "--origin", failure.origin())));
    }

    private Finding noConsumer(long ready) {
        String text = inquiry.are(ready) + " ready, but the queue has no consumer. ";
        String initiation = queue.definition().get(QueueAttributes.INITQ);
        if (queue.settings().trigger() != QueueAttributes.TriggerType.NONE && isUnread(initiation)) {
            return Finding.of(
                    Cause.NO_CONSUMER,
                    ready,
                    text + "A trigger would start one, but nothing reads its initiation queue " + initiation + ".",
                    Remedy.of("Run a trigger monitor", "trigger-monitor", "-q", initiation));
        }
        return Finding.of(
                Cause.NO_CONSUMER,
                ready,
                text + "Start or deploy the application that reads it, and check the queue's name there.",
                look("See what waits"));
    }

    private boolean isUnread(String name) {
        QueueState other = engine.catalog.find(name);
        return other != null && engine.guard.call(() -> engine.handles.inputSessions(other)) == 0;
    }

    private Finding stopped(Audience audience, long ready) {
        return Finding.of(
                Cause.CONNECTION_STOPPED,
                ready,
                "%s ready, but the connection of %s is stopped. Its application must call Connection.start()."
                        .formatted(inquiry.are(ready), audience.names()));
    }

    private Finding outage(Audience audience, long ready) {
        String cause = engine.guard
                .call(() -> engine.lastFailures.latestOn(queue))
                .map(latest -> " The last failure: " + latest)
                .orElse("");
        return Finding.of(
                Cause.OUTAGE,
                ready,
                ("%s ready, but %s has paused itself, because its failures look like an outage. It tries one message"
                                + " at a time, and resumes when one succeeds.%s")
                        .formatted(inquiry.are(ready), audience.names(), cause),
                Remedy.of("Stop it trying until the cause is mended", "pause", queue.name()));
    }

    private long countUnwanted(Audience audience) {
        long unwanted = 0;
        long bytes = 0;
        for (Iterator<Entry> each = free.iterator(); each.hasNext() && bytes < SAMPLE_BYTES; ) {
            Optional<Delivery> message = engine.store.readIfWhole(each.next());
            bytes += message.map(read -> read.envelope().body().remaining()).orElse(0);
            unwanted += message.filter(read -> !audience.wants(read)).isPresent() ? 1 : 0;
        }
        return unwanted;
    }

    private Finding ofGroup(Entry waiting) {
        String group = engine.store
                .readIfWhole(waiting)
                .flatMap(message -> message.envelope().groupId())
                .map(id -> "Group " + id)
                .orElse("The group");
        String text = "%s behind an earlier message of the same group%s. %s "
                .formatted(inquiry.are(behindGroup.size()), ofSample(), group);
        Optional<Entry> parked = inquiry.census()
                .awaitedBy(queue, waiting.group())
                .map(Census.Row::entry)
                .findFirst();
        if (parked.isPresent()) {
            String id = inquiry.idOf(parked.get());
            String errorQueue = parked.get().queue().name();
            return Finding.of(
                    Cause.BEHIND_GROUP,
                    behindGroup.size(),
                    text + "waits for %s, which is parked on %s.".formatted(id, errorQueue),
                    Remedy.of("Try that one again", "replay", errorQueue, "--id", id),
                    Remedy.of("Or go on without it", "delete", errorQueue, "--id", id));
        }
        Optional<String> earlier = inquiry.census()
                .notReadyOn(queue)
                .filter(row -> row.entry().group() == waiting.group()
                        && (row.standing() == Census.Standing.HELD
                                || row.entry().attempts().next() > 1))
                .map(Census.Row::entry)
                .min(Comparator.comparing(Entry::place))
                .map(inquiry::idOf);
        return new Finding(
                Cause.BEHIND_GROUP,
                behindGroup.size(),
                text + earlier.map(id -> "waits for " + id + ".").orElse("belongs to the consumer that last read it."),
                earlier.map(id -> Remedy.of("See what keeps that one", "explain", queue.name(), id)).stream()
                        .toList());
    }

    private Remedy look(String purpose) {
        return inquiry.remedy(purpose, "browse", "--count", "10", "--json");
    }

    private String ofSample() {
        return free.size() + behindGroup.size() < SAMPLE ? "" : ", counting only the front of the queue";
    }
}
