package io.qspace.simulation;

import static io.qspace.simulation.Model.FIFO;
import static io.qspace.simulation.Model.NOTICES;
import static io.qspace.simulation.Model.RANKED;
import static io.qspace.testing.SimulatedSpace.xid;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static javax.transaction.xa.XAResource.XA_OK;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.space.Engine;
import io.qspace.simulation.Model.Attempt;
import io.qspace.simulation.Model.Queued;
import io.qspace.simulation.Model.Sent;
import io.qspace.simulation.Model.Work;
import io.qspace.testing.Background;
import io.qspace.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;

/** The users of one run of a space: random work, mirrored in the model and checked against it as it goes. */
final class Workload {
    static final List<String> KEYS = List.of("k0", "k1", "k2", "k3");

    private static final String VOLATILE = "volatile";
    private static final String ROLLED_BACK = "The transaction was rolled back";

    private final Engine engine;
    private final SpaceSession session;
    private final TestClock clock;
    private final Random random;
    private final Timeline timeline;
    private final Coverage coverage;
    private final List<Transaction> open = new ArrayList<>();

    /** Branches that this run prepared after meeting a full disk, which only memory records. */
    private final Set<String> excused = new HashSet<>();

    private final Set<String> preparedBeforeThisRun;

    private final class Transaction {
        final SpaceSession session = engine.openSession("user", false, () -> {});
        final Work work = new Work(new ArrayList<>(), new ArrayList<>());
        final String xid;
        String rejected;
        boolean metFullDisk;

        Transaction(String xid) {
            this.xid = xid;
        }

        Scope scope() {
            return xid == null ? Scope.LOCAL : Scope.BRANCH;
        }
    }

    Workload(Engine engine, TestClock clock, Random random, Timeline timeline, Coverage coverage) {
        this.engine = engine;
        this.session = engine.openSession("user", false, () -> {});
        this.clock = clock;
        this.random = random;
        this.timeline = timeline;
        this.coverage = coverage;
        this.preparedBeforeThisRun = Set.copyOf(timeline.latest().prepared.keySet());
    }

    /** A body is its unique name, padded. */
    static String textOf(Delivery delivery) {
        return delivery.text().strip();
    }

    void define(String queue) {
        int deliveries = 1 + random.nextInt(4);
        if (!Integer.valueOf(deliveries).equals(timeline.latest().maxDeliveries.get(queue))) {
            durably(model -> {
                model.maxDeliveries.put(queue, deliveries);
                model.auditEntries++;
            });
            session.administer(new Command.DefineQueue(QueueDefinition.named(queue)
                    .order(queue.equals(FIFO) ? QueueDefinition.Order.FIFO : QueueDefinition.Order.PRIORITY)
                    .maxDeliveries(deliveries)
                    .retryDelays(Duration.ZERO, Duration.ofMillis(Model.LATER_RETRY_MILLIS))));
        }
    }

    void step() throws XAException {
        Transaction transaction = open.isEmpty() || random.nextInt(3) == 0 ? null : pick(open);
        switch (random.nextInt(24)) {
            case 0, 1, 2, 3, 4, 5 -> put(transaction);
            case 6, 7, 8, 9, 10 -> get(transaction);
            case 11, 12 -> begin();
            case 13, 14, 15 -> finish();
            case 16, 17 -> settle();
            case 18 -> forgetOrDefine();
            case 19 -> reconfigure();
            case 20 -> edit();
            case 21, 22 -> timeline.latest().freight.step(session.dock(), random, timeline);
            default -> {
                clock.advance(Duration.ofMillis(random.nextInt(300)));
                engine.tick();
            }
        }
    }

    /** Commits one message while others arrive to share the next sync. The disk must call the result during a sync. */
    Runnable crowd(List<Background<?>> crowd) {
        return () -> {
            for (int i = random.nextInt(3); i >= 0; i--) {
                Sent sent = compose(null);
                Envelope envelope = envelopeOf(sent);
                durably(model -> model.commit(new Work(List.of(sent), List.of())));
                crowd.add(Background.blocked(() -> session.put(addressOf(sent), envelope, Scope.AUTO_COMMIT)));
            }
        };
    }

    void put() {
        Sent sent = compose(null);
        durably(model -> model.commit(new Work(List.of(sent), List.of())));
        session.put(addressOf(sent), envelopeOf(sent), Scope.AUTO_COMMIT);
    }

    /** Settles what a restore has kept from the coordinator, as its operator would. */
    void settleInherited() throws XAException {
        for (String xid : List.copyOf(timeline.latest().prepared.keySet())) {
            force(xid);
        }
        for (String xid : List.copyOf(timeline.latest().forced.keySet())) {
            forget(xid);
        }
        durably(model -> model.auditEntries++);
        session.administer(new Command.ResumeDelivery());
    }

    private void put(Transaction transaction) {
        String key = pick(KEYS);
        Sent sent = compose(random.nextInt(8) == 0 && !isPending(key) ? key : null);
        boolean persistent = sent.key() != null || random.nextInt(6) != 0;
        boolean repeat = sent.key() != null && timeline.latest().keys.contains(key);
        boolean commits = transaction == null && persistent && !repeat;
        if (commits) {
            timeline.add(model -> model.commit(new Work(List.of(sent), List.of())));
        }
        try {
            Envelope envelope =
                    persistent ? envelopeOf(sent) : Envelope.text(VOLATILE).nonPersistent();
            assertThat(sessionOf(transaction)
                            .put(persistent ? addressOf(sent) : sent.queue(), envelope, scopeOf(transaction))
                            .isDuplicate())
                    .isEqualTo(repeat);
        } catch (QSpaceException e) {
            if (e.reason() != Reason.DISK_FULL) {
                throw e;
            }
            coverage.note(Coverage.Event.DISK_FULL);
            if (commits) {
                timeline.retract();
            } else if (transaction != null) {
                transaction.metFullDisk = true;
            }
            return;
        }
        if (commits) {
            timeline.acknowledge();
        } else if (persistent && !repeat) {
            transaction.work.puts().add(sent);
        }
    }

    private void get(Transaction transaction) {
        String queue = pick(List.of(RANKED, FIFO));
        List<Work> others = unfinishedWork()
                .filter(work -> transaction == null || !work.equals(transaction.work))
                .toList();
        List<Queued> readable = untaken(queue)
                .filter(message ->
                        others.stream().noneMatch(work -> timeline.latest().holdsGroupOf(message, work)))
                .toList();
        boolean byCorrelation = !readable.isEmpty() && random.nextInt(4) == 0;
        Optional<Queued> expected =
                byCorrelation ? Optional.of(pick(readable)) : readable.stream().findFirst();
        Match match = byCorrelation ? Match.correlationId(expected.get().text()) : Match.any();
        try (QueueReader reader = sessionOf(transaction).openReader(queue, match)) {
            Optional<Delivery> found = reader.claim(Duration.ZERO).map(QueueReader.Claim::delivery);
            if (found.filter(delivery -> delivery.text().equals(VOLATILE)).isPresent()) {
                reader.accept(scopeOf(transaction));
                return;
            }
            assertThat(found.map(delivery -> textOf(delivery) + "#" + delivery.deliveryCount()))
                    .isEqualTo(expected.map(Queued::describe));
            expected.ifPresent(message -> take(message.text(), reader, transaction));
        }
    }

    private void take(String text, QueueReader reader, Transaction transaction) {
        if (transaction == null) {
            durably(model -> model.commit(new Work(List.of(), List.of(text))));
            reader.accept(Scope.AUTO_COMMIT);
            return;
        }
        reader.accept(transaction.scope());
        transaction.work.takes().add(text);
        if (random.nextBoolean()) {
            Attempt attempt = pick(List.of(Attempt.SHARED, Attempt.ALONE));
            timeline.add(model -> model.attempt(text, attempt));
            reader.attempt(attempt == Attempt.ALONE);
        }
        if (transaction.rejected == null && random.nextInt(5) == 0) {
            reader.reject(Envelope.text("no"));
            transaction.rejected = text;
        }
    }

    private Stream<Queued> untaken(String queue) {
        return timeline.latest().available(queue, clock.millis()).stream()
                .filter(message ->
                        open.stream().noneMatch(other -> other.work.takes().contains(message.text())));
    }

    private void reconfigure() {
        Model now = timeline.latest();
        Definition subscription =
                Definition.of(ObjectKind.SUBSCRIPTION, Model.WATCH).with(ObjectAttributes.TOPICSTR, Model.TOPIC);
        if (!now.feedsFifo) {
            audited(1, model -> model.feedsFifo = true);
            Definition feed = new Definition(ObjectKind.SUBSCRIPTION, "feed", subscription.attributes())
                    .with(ObjectAttributes.DEST, FIFO);
            session.administer(new ObjectCommand.Define(feed, Optional.empty(), false));
        } else if (!now.allowsTop && random.nextBoolean()) {
            audited(1, model -> model.allowsTop = true);
            session.administer(new ObjectCommand.Alter(
                    Definition.of(ObjectKind.LOCAL_QUEUE, RANKED).with(QueueAttributes.OUTORDER, List.of("TOP")),
                    false));
        } else {
            // One entry is for the subscription, and one for its queue.
            audited(2, model -> {
                model.watch++;
                model.watched.clear();
            });
            session.administer(
                    now.isWatching()
                            ? new ObjectCommand.Delete(ObjectKind.SUBSCRIPTION, Model.WATCH, true, false)
                            : new ObjectCommand.Define(subscription, Optional.empty(), false));
        }
    }

    private void edit() {
        List<Queued> editable =
                untaken(RANKED).filter(message -> !message.sent().atTop()).toList();
        if (editable.isEmpty()) {
            return;
        }
        String text = pick(editable).text();
        int priority = random.nextInt(101);
        audited(
                1,
                priority == 0
                        ? model -> model.commit(new Work(List.of(), List.of(text)))
                        : model -> model.prioritize(text, priority));
        var range = MessageCommand.Range.ALL;
        var selection = new MessageCommand.Selection(Match.correlationId(text), range, range, range, Optional.empty());
        MessageCommand.Edit edit =
                priority == 0 ? new MessageCommand.Remove() : new MessageCommand.SetPriority(priority);
        assertThat(session.administer(new MessageCommand.EditMessages(RANKED, selection, edit))
                        .messages())
                .isOne();
    }

    private void audited(int entries, Consumer<Model> change) {
        durably(change.andThen(model -> model.auditEntries += entries));
    }

    private void begin() throws XAException {
        if (open.size() < 3) {
            Transaction transaction = new Transaction(random.nextInt(3) == 0 ? null : uniqueName());
            if (transaction.xid == null) {
                transaction.session.begin();
            } else {
                transaction.session.xaStart(xid(transaction.xid), TMNOFLAGS, Duration.ofDays(1));
            }
            open.add(transaction);
        }
    }

    private void finish() throws XAException {
        if (open.isEmpty()) {
            return;
        }
        Transaction transaction = open.remove(random.nextInt(open.size()));
        Work work = transaction.work;
        SpaceSession own = transaction.session;
        if (transaction.xid != null) {
            own.xaEnd(xid(transaction.xid), TMSUCCESS);
        }
        if (transaction.rejected != null || random.nextInt(3) == 0) {
            change(!work.takes().isEmpty(), model -> undo(model, work, transaction.rejected, transaction.metFullDisk));
            if (transaction.xid == null) {
                own.rollback();
            } else {
                own.xaRollback(xid(transaction.xid));
            }
        } else if (transaction.xid == null
                || random.nextInt(3) == 0
                || (work.puts().isEmpty() && work.takes().isEmpty())) {
            change(!work.puts().isEmpty() || !work.takes().isEmpty(), model -> model.commit(work));
            if (transaction.xid == null) {
                own.commit();
            } else {
                own.xaCommit(xid(transaction.xid), true);
            }
        } else {
            durably(model -> model.prepare(transaction.xid, work));
            assertThat(own.xaPrepare(xid(transaction.xid))).isEqualTo(XA_OK);
            if (transaction.metFullDisk) {
                excused.add(transaction.xid);
            }
        }
    }

    private void settle() throws XAException {
        if (timeline.latest().prepared.isEmpty()) {
            return;
        }
        String xid = pick(List.copyOf(timeline.latest().prepared.keySet()));
        switch (random.nextInt(4)) {
            case 0 -> force(xid);
            case 1 -> {
                durably(model -> settle(model, xid, false));
                session.xaRollback(xid(xid));
            }
            default -> {
                durably(model -> settle(model, xid, true));
                session.xaCommit(xid(xid), false);
            }
        }
    }

    private void force(String xid) {
        boolean commit = random.nextBoolean();
        durably(model -> {
            settle(model, xid, commit);
            model.forced.put(xid, commit);
            model.auditEntries++;
        });
        session.administer(new Command.ForceOutcome(xid(xid), commit));
    }

    private void forgetOrDefine() throws XAException {
        if (timeline.latest().forced.isEmpty()) {
            define(pick(List.of(RANKED, FIFO)));
        } else {
            forget(pick(List.copyOf(timeline.latest().forced.keySet())));
        }
    }

    private void forget(String xid) throws XAException {
        durably(model -> {
            model.forced.remove(xid);
            model.auditEntries++;
        });
        session.xaForget(xid(xid));
    }

    private void settle(Model model, String xid, boolean commit) {
        Work work = model.prepared.remove(xid);
        if (commit) {
            model.commit(work);
        } else if (preparedBeforeThisRun.contains(xid)) {
            work.takes().forEach(text -> model.excuse(text, 0));
        } else {
            undo(model, work, null, excused.contains(xid));
        }
    }

    private void undo(Model model, Work work, String rejected, boolean metFullDisk) {
        for (String text : work.takes()) {
            if (text.equals(rejected)) {
                model.reject(text);
                coverage.note(Coverage.Event.REJECTED);
            } else if (metFullDisk) {
                model.excuse(text, clock.millis() + Model.FULL_DISK_RETRY_MILLIS);
            } else {
                model.fail(text, ROLLED_BACK, clock.millis());
            }
        }
    }

    /** If the call that follows throws, the space has stopped, and the acknowledgement is never acted on. */
    private void durably(Consumer<Model> change) {
        timeline.add(change);
        timeline.acknowledge();
    }

    private void change(boolean anything, Consumer<Model> change) {
        if (anything) {
            durably(change);
        }
    }

    private Sent compose(String key) {
        long now = clock.millis();
        Model model = timeline.latest();
        String queue = key != null ? RANKED : pick(List.of(RANKED, FIFO));
        return new Sent(
                queue,
                uniqueName(),
                pick(List.of(10, 50, 90)),
                random.nextInt(6) == 0 ? now + 1 + random.nextInt(500) : 0,
                random.nextInt(6) == 0 ? now + 1 + random.nextInt(4000) : 0,
                random.nextBoolean(),
                random.nextBoolean() ? pick(List.of("g0", "g1")) : null,
                key,
                queue.equals(RANKED) && model.allowsTop && random.nextInt(4) == 0,
                queue.equals(FIFO) && model.feedsFifo && random.nextBoolean() ? Integer.valueOf(model.watch) : null);
    }

    private static String addressOf(Sent sent) {
        return sent.watch() == null ? sent.queue() : "topic://" + Model.TOPIC;
    }

    private Envelope envelopeOf(Sent sent) {
        int padding = random.nextInt(40) == 0 ? Simulation.SEGMENT_BYTES : random.nextInt(200);
        Envelope envelope = Envelope.text(sent.text() + " ".repeat(padding))
                .correlationId(sent.text())
                .priority(sent.priority());
        envelope = sent.availableAt() == 0 ? envelope : envelope.availableAt(Instant.ofEpochMilli(sent.availableAt()));
        envelope = sent.expiresAt() == 0 ? envelope : envelope.expiresAt(Instant.ofEpochMilli(sent.expiresAt()));
        envelope = sent.atTop() ? envelope.atTop() : envelope;
        envelope = sent.notifies() ? envelope.failTo(NOTICES) : envelope;
        envelope = sent.group() == null ? envelope : envelope.groupId(sent.group());
        return sent.key() == null ? envelope : envelope.onlyOnce(sent.key());
    }

    /** To use such a key would wait for its transaction. */
    private boolean isPending(String key) {
        return unfinishedWork().flatMap(work -> work.puts().stream()).anyMatch(sent -> key.equals(sent.key()));
    }

    private Stream<Work> unfinishedWork() {
        return Stream.concat(
                open.stream().map(transaction -> transaction.work), timeline.latest().prepared.values().stream());
    }

    private SpaceSession sessionOf(Transaction transaction) {
        return transaction == null ? session : transaction.session;
    }

    private static Scope scopeOf(Transaction transaction) {
        return transaction == null ? Scope.AUTO_COMMIT : transaction.scope();
    }

    private String uniqueName() {
        return Long.toString(random.nextLong() >>> 16, Character.MAX_RADIX);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
