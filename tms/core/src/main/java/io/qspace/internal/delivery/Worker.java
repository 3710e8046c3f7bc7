package io.qspace.internal.delivery;

import static io.qspace.internal.delivery.DeliveryLoop.LOG;
import static java.lang.System.Logger.Level.INFO;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.client.Link;
import io.qspace.internal.delivery.Dispatch.Verdict;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.QueueReader.Claim;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One thread's share of a loop: wait for a message, and only then begin the transaction that consumes it. Its own
 * thread owns its state; others only {@link #wake} or {@link #abort} it.
 */
final class Worker implements Runnable {
    /** How often a lasting fault is logged. */
    private static final Duration REMINDER = Duration.ofMinutes(1);

    private final DeliveryLoop loop;
    private final Crew crew;

    private volatile @Nullable Station station;
    private boolean retired;
    private long setbacks;
    private long inhibitedTries;
    private long warnedAt;
    private boolean toldOfOutage;

    /** Guarded by this worker's monitor, so that no interrupt reaches a thread that is back in its pool. */
    private @Nullable Thread thread;

    private record Station(Link link, String queue, QueueReader reader, Endpoint endpoint) {}

    Worker(DeliveryLoop loop) {
        this.loop = loop;
        this.crew = loop.crew;
    }

    @Override
    public void run() {
        runOn(Thread.currentThread());
        crew.join(this);
        try {
            while (!retired && !crew.isStopping()) {
                try {
                    work();
                } catch (Throwable e) {
                    // Errors too: if this worker died, its queue might be left with no reader.
                    backOff(e);
                }
            }
        } finally {
            disconnect();
            runOn(null);
            crew.leave(this);
        }
    }

    /** Ends a wait for a message. */
    void wake() {
        Station current = station;
        if (current != null) {
            current.reader().close();
        }
    }

    /** Makes the delivery in flight roll back, and asks the application to give up. */
    void abort() {
        Station current = station;
        if (current != null) {
            current.link().close();
        }
        synchronized (this) {
            if (thread != null) {
                thread.interrupt();
            }
        }
    }

    private void work() throws Exception {
        try {
            Station at = station != null ? station : connect();
            if (at != null) {
                serve(at);
            }
        } catch (QSpaceException e) {
            if (e.reason() != Reason.GET_INHIBITED) {
                throw e;
            }
            standBy(e);
        }
    }

    /** An operator has turned reading off, which is no fault. */
    private void standBy(QSpaceException refusal) {
        retired = crew.retireUnlessLast(this);
        if (!retired) {
            if (inhibitedTries == 0) {
                LOG.log(INFO, () -> loop.plan + " waits: " + refusal.getMessage());
            }
            crew.rest(loop.pace.reconnect().after(inhibitedTries++));
        }
    }

    private void serve(Station at) throws Exception {
        if (toldOfOutage != loop.outage.isOn()) {
            introduce(at.link(), at.queue());
        }
        Optional<Claim> claim = awaitMessage(at);
        if (crew.isStopping()) {
            return;
        }
        if (claim.isEmpty()) {
            requireUsable(at);
            retired = crew.retireIfAnotherWaits(this);
        } else if (loop.outage.isOn()) {
            at.reader().release();
            retired = crew.retireUnlessLast(this);
            if (!retired) {
                probe(at);
            }
        } else {
            loop.reinforce();
            deliver(at, at.reader(), claim.get());
        }
    }

    private Optional<Claim> awaitMessage(Station at) {
        Duration wait = crew.startWaiting(this) ? QueueReader.FOREVER : loop.pace.linger();
        try {
            return crew.isStopping() ? Optional.empty() : at.reader().claim(wait);
        } finally {
            crew.stopWaiting(this);
        }
    }

    /** A dead session's reader may find nothing without waiting, which must not become a busy loop. */
    private static void requireUsable(Station at) {
        if (!at.link().session().isUsable()) {
            throw new IllegalStateException("The session with the space has ended");
        }
    }

    private void probe(Station at) throws Exception {
        Duration due = loop.outage.untilNextProbe();
        if (!due.isZero()) {
            crew.rest(due);
            return;
        }
        Optional<MessageId> chosen =
                Probes.choose(at.link().session(), at.queue(), loop.plan.match(), loop.outage.nextProbe());
        if (chosen.isEmpty()) {
            return;
        }
        try (QueueReader reader = at.link().session().openReader(at.queue(), Match.messageId(chosen.get()))) {
            Optional<Claim> claim = reader.claim(Duration.ZERO);
            if (claim.isPresent()) {
                deliver(at, reader, claim.get());
            }
        }
    }

    private void deliver(Station at, QueueReader reader, Claim claim) throws Exception {
        Verdict verdict;
        boolean alone = loop.gate.enter(claim.suspect(), crew::isStopping);
        try {
            if (crew.isStopping()) {
                return;
            }
            verdict = new Dispatch(loop.plan, at.link(), at.endpoint(), reader, claim.delivery()).run(alone);
        } finally {
            loop.gate.leave(alone);
        }
        if (setbacks > 0 || inhibitedTries > 0) {
            setbacks = 0;
            inhibitedTries = 0;
            LOG.log(INFO, () -> loop.plan + " is receiving again");
        }
        if (verdict == Verdict.FAILED) {
            noteFailure(claim.delivery().id());
            // The container may have discarded the bean or left the branch unended, so neither is used again.
            disconnect();
        } else if (loop.outage.succeeded()) {
            LOG.log(INFO, () -> loop.plan + " has resumed after an outage");
        }
    }

    private void noteFailure(MessageId message) {
        if (loop.outage.failed(message)) {
            LOG.log(
                    WARNING,
                    () -> loop.plan + " is paused, because its failures look like an outage. It tries one message at"
                            + " a time, and resumes when one succeeds");
        }
    }

    private void backOff(Throwable cause) {
        disconnect();
        Thread.interrupted();
        if (crew.isStopping()) {
            return;
        }
        if (setbacks == 0 || System.nanoTime() - warnedAt > REMINDER.toNanos()) {
            warnedAt = System.nanoTime();
            LOG.log(WARNING, () -> loop.plan + " cannot receive, and keeps trying: " + cause, cause);
        }
        crew.rest(loop.pace.reconnect().after(setbacks++));
    }

    /** Returns null if the queue takes no more readers, and this worker has retired. */
    private @Nullable Station connect() throws Exception {
        Link link = loop.host.openLink();
        try {
            Feed.Tap tap = loop.feed.open(link.session());
            retired = crew.retireIfOver(tap.exclusive() ? 1 : loop.plan.concurrency(), this);
            if (!retired) {
                introduce(link, tap.queue());
                QueueReader reader = link.session().openReader(tap.queue(), loop.plan.match());
                station = new Station(link, tap.queue(), reader, loop.host.openEndpoint(link));
            }
            return station;
        } finally {
            if (station == null) {
                link.close();
            }
        }
    }

    private void introduce(Link link, String queue) {
        toldOfOutage = loop.outage.isOn();
        link.session().administer(new ConsumerCommand.IntroduceConsumer(queue, loop.plan.consumer(), toldOfOutage));
    }

    private void disconnect() {
        Station current = station;
        if (current == null) {
            return;
        }
        station = null;
        try (Link link = current.link()) {
            current.endpoint().close();
        } catch (Throwable e) {
            LOG.log(WARNING, () -> loop.plan + " could not release its endpoint", e);
        }
    }

    private synchronized void runOn(@Nullable Thread current) {
        thread = current;
    }
}
