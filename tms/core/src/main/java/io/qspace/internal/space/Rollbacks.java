package io.qspace.internal.space;

import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.port.Replies;
import io.qspace.internal.record.Change;
import io.qspace.internal.state.Entries.Interrupted;
import io.qspace.internal.state.Entry;
import io.qspace.internal.state.QueueState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Undoes units. Each message that a unit took is retried, parked or rejected, and all of that, with any notices, is one
 * record: a crash leaves either the request or its notice, never both or neither.
 *
 * <p>Messages are read and judged outside the lock, and the verdicts carried out under it.
 */
final class Rollbacks {
    private static final System.Logger LOG = System.getLogger(Rollbacks.class.getName());
    private static final Duration FULL_DISK_DELAY = Duration.ofSeconds(1);

    private final Engine engine;

    private interface Verdict {
        void carryOut(List<Change> changes);
    }

    Rollbacks(Engine engine) {
        this.engine = engine;
    }

    /** Rolls back a closed unit, durably. */
    void rollBack(Unit unit) {
        rollBack(unit, null);
    }

    /** The same, and if a deed is given, on an operator's word. */
    void rollBack(Unit unit, Audit.@Nullable Deed forced) {
        List<String> parked = new ArrayList<>();
        List<Verdict> verdicts;
        long copyBytes;
        try {
            List<Taken> all = engine.guard.call(() -> unit.dequeues.forRollback(engine.state.entries()));
            verdicts = all.stream().map(taken -> judge(taken, parked)).toList();
            copyBytes = all.stream()
                    .filter(taken -> taken.rejection != null)
                    .mapToLong(taken -> engine.keeper.bytesFor(taken.entry))
                    .sum();
        } catch (RuntimeException | Error e) {
            // Nothing else would ever free what the unit holds; recovery will.
            engine.guard.fail(e);
            throw e;
        }
        engine.journal.await(engine.keeper.withRoom(copyBytes, () -> {
            List<Change> changes = new ArrayList<>();
            verdicts.forEach(verdict -> verdict.carryOut(changes));
            if (forced != null) {
                changes.add(engine.audit.put(unit, forced));
            }
            return engine.units.rollBack(unit, forced != null, changes);
        }));
        parked.forEach(report -> LOG.log(WARNING, report));
    }

    /** Ends the deliveries that a crash cut short. Only one made alone is held against its message. */
    void afterCrash() {
        Unit unit = engine.guard.call(() -> {
            Unit recovery = engine.units.begin(engine.identity().name());
            for (Interrupted interrupted : engine.state.entries().interrupted()) {
                engine.state.entries().hold(interrupted.entry().slot());
                recovery.dequeues.add(interrupted.entry());
                recovery.dequeues.mark(interrupted.entry()).cutShort(interrupted.alone());
            }
            recovery.close();
            return recovery;
        });
        rollBack(unit);
    }

    /** Retries a message whose rollback is no fault of its own. */
    private Verdict excuse(Taken taken, String cause, Duration delay) {
        taken.attempts = taken.entry.attempts().afterExcuse();
        taken.cause = cause;
        return retry(taken, delay);
    }

    private Verdict judge(Taken taken, List<String> parked) {
        Entry entry = taken.entry;
        Taken.Rejection rejection = taken.rejection;
        if (taken.unit.metFullDisk && rejection == null) {
            return excuse(taken, "The disk was too full for what its consumer sent", FULL_DISK_DELAY);
        }
        if (taken.unit.refusedSend != null && rejection == null) {
            String cause = "What its consumer sent was refused. " + taken.unit.refusedSend.getMessage();
            return excuse(taken, Texts.cause(cause), Duration.ZERO);
        }
        long allowed = entry.queue().definition().get(QueueAttributes.BOTHRESH);
        boolean counts = taken.attempts.failed() > entry.attempts().failed();
        if (rejection == null && !(counts && allowed > 0 && taken.attempts.failed() >= allowed)) {
            return retry(taken, counts ? nextDelay(taken) : Duration.ZERO);
        }
        Optional<Delivery> request = read(entry);
        if (rejection != null) {
            Failure failure = failure(Failure.Kind.REJECTED, taken, request, rejection.cause())
                    .withReasonCode(rejection.reasonCode());
            return rejection
                    .notice()
                    .map(notice -> reject(taken, request, notice, failure))
                    .orElseGet(() -> park(taken, request, failure, parked));
        }
        Failure failure = failure(Failure.Kind.PARKED, taken, request, taken.cause);
        Verdict park = park(taken, request, failure, parked);
        // With a note, it has been parked before, and its sender told.
        Optional<Delivery> untold = request.filter(message -> entry.note() == 0);
        Optional<Consignment> notice = untold.flatMap(message -> noticeOf(message, failure, taken));
        return changes -> {
            park.carryOut(changes);
            notice.ifPresent(consignment -> engine.placement.placeOrPark(taken.unit, changes, consignment, failure));
        };
    }

    private static Duration nextDelay(Taken taken) {
        List<Duration> delays = taken.entry.queue().settings().retryDelays();
        return delays.get(Math.min(taken.attempts.failed(), delays.size()) - 1);
    }

    private Verdict retry(Taken taken, Duration delay) {
        long availableAt = delay.isZero() ? 0 : Times.after(engine.clock.millis(), delay);
        Change retry = new Change.Retry(taken.entry.id(), taken.attempts, availableAt, taken.entry.persistent());
        return changes -> {
            changes.add(retry);
            if (!taken.attempts.equals(taken.entry.attempts())) {
                engine.lastFailures.note(taken.entry, taken.cause);
            }
        };
    }

    private Verdict reject(Taken taken, Optional<Delivery> request, Consignment notice, Failure failure) {
        Optional<Delivery> kept = request.filter(message -> Keeper.keeps(taken.entry.queue()));
        return changes -> {
            kept.ifPresent(message ->
                    engine.keeper.keep(taken.unit, changes, taken.entry, message, "was rejected: " + failure.cause()));
            changes.add(new Change.Take(taken.entry.id(), taken.entry.persistent()));
            engine.placement.placeOrPark(taken.unit, changes, notice, failure);
        };
    }

    private Verdict park(Taken taken, Optional<Delivery> request, Failure failure, List<String> parked) {
        Entry entry = taken.entry;
        if (entry.queue().name().equals(BuiltIns.ERROR_QUEUE)) {
            return retry(taken, nextDelay(taken));
        }
        boolean again = request.map(
                        message -> FailureSurvey.ownFailureOf(message).isPresent())
                .orElse(entry.note() != 0);
        boolean discards = request.filter(
                        message -> message.envelope().reports().discardsUndeliverable())
                .isPresent();
        // Only a message that wants a report stays in memory until the verdicts are carried out.
        Optional<Delivery> reported = request.filter(message -> !again && Reporter.areWanted(message.envelope()));
        return changes -> {
            Optional<QueueState> errorQueue = errorQueueFor(entry.queue(), again, discards);
            changes.add(errorQueue
                    .<Change>map(queue -> moveTo(queue, taken, failure, changes))
                    .orElseGet(() -> new Change.Take(entry.id(), entry.persistent())));
            reported.ifPresent(message -> engine.reporter.report(
                    taken.unit, changes, message, Reports.Event.EXCEPTION, failure.reasonCode()));
            parked.add("Message %s was %s after %d deliveries"
                    .formatted(
                            failure.messageId(),
                            errorQueue
                                    .map(queue -> "moved from queue " + failure.origin() + " to " + queue.name())
                                    .orElse("discarded from queue " + failure.origin() + ", as its sender asked,"),
                            failure.deliveryCount()));
        };
    }

    private Change.Park moveTo(QueueState errorQueue, Taken taken, Failure failure, List<Change> changes) {
        Entry entry = taken.entry;
        engine.placement.reserve(
                taken.unit, changes, errorQueue, new Change.Terms(entry.terms().priority(), 0, 0));
        boolean holdsGroup = entry.group() != 0 && entry.queue().definition().get(QueueAttributes.GRPWAIT);
        return new Change.Park(
                entry.id(),
                errorQueue.id(),
                engine.placement.storeNote(taken.unit, failure),
                holdsGroup,
                entry.persistent());
    }

    /**
     * Empty if the message is to be discarded. One that fails on an error queue too goes to the space's, so error queues
     * cannot pass it round for ever.
     */
    private Optional<QueueState> errorQueueFor(QueueState origin, boolean parkedBefore, boolean discards) {
        QueueState last = engine.state.builtInQueue(BuiltIns.ERROR_QUEUE);
        if (parkedBefore) {
            return Optional.of(last);
        }
        return engine.placement
                .errorQueue(origin.definition().get(QueueAttributes.BOQNAME))
                .or(() -> discards ? Optional.empty() : Optional.of(engine.placement.deadLetterQueue()))
                .map(queue -> queue == origin ? last : queue);
    }

    private Failure failure(Failure.Kind kind, Taken taken, Optional<Delivery> request, String cause) {
        Entry entry = taken.entry;
        String earlier = request.flatMap(Delivery::failure)
                .map(note -> ". Before that: " + note)
                .orElse("");
        return Failure.of(
                kind,
                request.map(Delivery::id)
                        .orElseGet(() -> engine.numbers.messageId(entry.id().body())),
                entry.queue().name(),
                entry.attempts().next(),
                Texts.cause(cause + earlier));
    }

    private Optional<Consignment> noticeOf(Delivery request, Failure failure, Taken taken) {
        Envelope text = Envelope.text(failure.cause());
        Envelope notice = Replies.answering(request, taken.entry.persistent() ? text : text.nonPersistent());
        try {
            return request.envelope()
                    .failTo()
                    .map(queue -> Consignor.ofSpace(engine).consignOrNote(queue, notice, null));
        } catch (QSpaceException e) {
            LOG.log(WARNING, "No notice can be sent for message " + request.id(), e);
            return Optional.empty();
        }
    }

    /** A damaged message can still be parked; only its sender cannot be told. */
    private Optional<Delivery> read(Entry entry) {
        try {
            return engine.store.read(entry);
        } catch (QSpaceException e) {
            if (e.reason() != Reason.DAMAGED) {
                throw e;
            }
            LOG.log(WARNING, "A message on queue " + entry.queue().name() + " is parked unread", e);
            return Optional.empty();
        }
    }
}
