package io.qspace.internal.channel;

import static io.qspace.internal.channel.Reconciliation.batchOf;
import static io.qspace.internal.channel.Reconciliation.sequenceOf;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.MessageId;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.port.ChannelPosition;
import io.qspace.internal.port.Dock;
import io.qspace.internal.port.Dock.DeadLetters;
import io.qspace.internal.port.SpaceIdentity;
import io.qspace.internal.port.SpaceSession;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of one connection. It has no thread, and never waits for room: it has the sender try again.
 *
 * <p>A sender that hears that its batch has not landed puts it back, so that batch must never land afterwards from the
 * earlier connection. Hence the channel {@linkplain #dismiss dismisses} a peer's last receiver before it makes the next,
 * and the monitor makes that wait for a landing in progress.
 */
final class Receiver {
    private static final System.Logger LOG = System.getLogger(Receiver.class.getName());

    private final Dock dock;
    private final ChannelSettings settings;
    private final SpaceIdentity here;
    private final Visitor sender;
    private final Meter meter;

    private Stage stage = Stage.GREETED;
    private Optional<ChannelPosition> position = Optional.empty();
    private @Nullable QSpaceException dismissal;
    private @Nullable MessageId deferred;
    private long deferrals;

    /** The sending space, the session whose rights it has here, and what drops the link to it. */
    record Visitor(SpaceIdentity identity, String address, SpaceSession session, Runnable hangUp) {}

    private enum Stage {
        GREETED,
        RESETTING,
        RECEIVING,
        PARTED
    }

    Receiver(Dock dock, ChannelSettings settings, SpaceIdentity here, Visitor sender, Meter meter) {
        this.dock = dock;
        this.settings = settings;
        this.here = here;
        this.sender = sender;
        this.meter = meter;
    }

    static void noteNewIncarnation(String channel, SpaceIdentity peer) {
        LOG.log(
                WARNING,
                "Space %s was restored or created anew. Channel %s is in step with it, and goes on"
                        .formatted(peer.name(), channel));
    }

    Visitor visitor() {
        return sender;
    }

    /** Refuses all further requests. */
    synchronized void dismiss(String cause) {
        dismissal = new QSpaceException(Reason.UNAVAILABLE, cause);
    }

    /** Tells whether the connection has ended in a way that is known, and so is no news if the link then goes. */
    synchronized boolean hasEnded() {
        return stage == Stage.PARTED || dismissal != null;
    }

    /** Throws if the space has stopped, since the request may then have been carried out or not. */
    synchronized Answer answer(Request request) {
        if (dismissal != null) {
            return Answer.Refused.by(dismissal);
        }
        try {
            return carryOut(request);
        } catch (QSpaceException refusal) {
            if (refusal.reason() == Reason.OUTCOME_UNKNOWN || !sender.session().isUsable()) {
                throw refusal;
            }
            dismissal = refusal;
            meter.failed(String.valueOf(refusal.getMessage()));
            return Answer.Refused.by(refusal);
        }
    }

    private Answer carryOut(Request request) {
        if (request instanceof Request.Resume resume && stage == Stage.GREETED) {
            return resume(resume);
        }
        if (request instanceof Request.Batch batch && stage == Stage.RECEIVING && batch.after() == batchOf(position)) {
            return land(batch);
        }
        if (request instanceof Request.Align align && stage == Stage.RESETTING) {
            LOG.log(
                    WARNING,
                    "Space %s has reset channel %s to sequence number %d"
                            .formatted(sender.identity().name(), settings.name(), align.sequence() + 1));
            align(align.sequence(), align.batch());
            stage = Stage.RECEIVING;
        } else if (request instanceof Request.Goodbye) {
            stage = Stage.PARTED;
        } else {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Channel %s got a %s out of turn; use the same QSpace release at both ends"
                            .formatted(settings.name(), request.getClass().getSimpleName()));
        }
        return new Answer.Granted();
    }

    private Answer resume(Request.Resume resume) {
        Dock.Ledger ledger = dock.confirmedLedger(settings.name());
        position = ledger.with(sender.identity().name());
        Reconciliation both = new Reconciliation(
                settings.name(), sender.identity(), here, resume.settled(), resume.inDoubt(), position);
        long resetTo = ledger.standing().resetTo();
        boolean excused = resume.resetting() || resetTo != 0 || settings.type().isClustered();
        if (!both.agrees()) {
            if (resume.inDoubt().isPresent() || !excused) {
                throw new QSpaceException(Reason.TRANSACTION_STATE, both.diagnosis() + " " + both.advice());
            }
            LOG.log(WARNING, both.diagnosis() + " The channel goes on");
        }
        if (!resume.resetting()) {
            goOnFrom(both.hasLanded() ? resume.inDoubt() : resume.settled(), both.agrees(), resetTo);
        }
        stage = resume.resetting() ? Stage.RESETTING : Stage.RECEIVING;
        meter.works();
        return new Answer.Resumed(
                both.hasLanded(), settings.batchMessages(), settings.messageBytes(), settings.isFast());
    }

    private void goOnFrom(Optional<ChannelPosition> senders, boolean agreed, long resetTo) {
        long next = sequenceOf(senders) + 1;
        if (resetTo != 0 && resetTo != next) {
            throw new QSpaceException(
                    Reason.TRANSACTION_STATE,
                    ("Channel %s was reset on %s to expect message %d, and the next from %s is %d; reset it to SEQNUM(%5$d),"
                                    + " or reset it on %4$s")
                            .formatted(
                                    settings.name(),
                                    here.name(),
                                    resetTo,
                                    sender.identity().name(),
                                    next));
        }
        boolean reborn = position.filter(known -> !known.peer().equals(sender.identity()))
                .isPresent();
        if (agreed && reborn) {
            noteNewIncarnation(settings.name(), sender.identity());
        }
        if (!agreed || reborn || resetTo != 0) {
            align(sequenceOf(senders), batchOf(senders));
        }
    }

    private void align(long sequence, long batch) {
        ChannelPosition aligned = new ChannelPosition(settings.name(), sender.identity(), sequence, batch);
        dock.align(aligned);
        position = Optional.of(aligned);
    }

    private Answer land(Request.Batch batch) {
        Optional<ChannelPosition> next = batch.batch() == 0
                ? Optional.empty()
                : Optional.of(new ChannelPosition(
                        settings.name(),
                        sender.identity(),
                        sequenceOf(position) + batch.cargo().size(),
                        batch.batch()));
        Optional<Dock.Obstacle> obstacle = dock.land(
                batch.cargo(),
                next,
                settings.usesDeadLetters() ? DeadLetters.HOPELESS : DeadLetters.NOT_YET,
                sender.session());
        if (obstacle.isPresent()) {
            Dock.Obstacle met = obstacle.get();
            String cause = String.valueOf(met.cause().getMessage());
            // The messages before it are not to wait for it, and it is to have its retries by itself.
            if (batch.cargo().size() > 1) {
                return new Answer.Deferred(Math.max(1, met.index()), Duration.ZERO, cause);
            }
            if (met.mayPass() && hasRetryLeft(met.message().id())) {
                meter.paused(cause);
                return new Answer.Deferred(1, settings.messageRetryDelay(), cause);
            }
            DeadLetters lastResort = settings.usesDeadLetters() ? DeadLetters.ALL : DeadLetters.DISCARDABLE;
            dock.land(batch.cargo(), next, lastResort, sender.session()).ifPresent(stubborn -> {
                throw stubborn.stopping(settings.name());
            });
        }
        position = next.or(() -> position);
        meter.carried(batch.cargo());
        return new Answer.Granted();
    }

    private boolean hasRetryLeft(MessageId message) {
        deferrals = message.equals(deferred) ? deferrals + 1 : 1;
        deferred = message;
        return deferrals <= settings.messageRetries();
    }
}
