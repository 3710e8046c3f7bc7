package io.qspace.internal.delivery;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.SpaceSession;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;

/**
 * Delivers one queue's or subscription's messages to one consumer, from {@link #start} until {@link #stop}. In between nothing ends it: it
 * waits out a space, an endpoint or a database that is down, and says so in the log. Thread-safe.
 */
public final class DeliveryLoop {
    static final System.Logger LOG = System.getLogger(DeliveryLoop.class.getName());

    private static final Duration THREAD_WAIT = Duration.ofSeconds(5);

    final DeliveryPlan plan;
    final Host host;
    final DeliveryGate gate;
    final Pace pace;
    final Crew crew;
    final Outage outage;
    final Feed feed;

    public DeliveryLoop(DeliveryPlan plan, Host host, DeliveryGate gate) {
        this(plan, host, gate, Pace.STANDARD);
    }

    DeliveryLoop(DeliveryPlan plan, Host host, DeliveryGate gate, Pace pace) {
        this.plan = plan;
        this.host = host;
        this.gate = gate;
        this.pace = pace;
        this.crew = new Crew();
        this.outage = new Outage(pace, System::nanoTime);
        this.feed = new Feed(plan, host::openLink);
    }

    /**
     * Creates the queue or the subscription if need be, and starts delivering.
     *
     * @throws QSpaceException if the space refuses the plan; one that is merely down is waited for
     * @throws RejectedExecutionException if the host has no thread to give
     */
    public void start() {
        try {
            rehearse();
            host.execute(new Worker(this));
        } catch (RuntimeException e) {
            feed.close();
            throw e;
        }
        if (!crew.awaitFirst(THREAD_WAIT)) {
            LOG.log(WARNING, () -> plan + " gets no messages until a thread is free; enlarge the thread pool");
        }
    }

    /** Takes no more messages, and returns at once. */
    public void requestStop() {
        crew.stop().forEach(Worker::wake);
        gate.wake();
    }

    /** Stops. Deliveries in flight get a bounded time to finish, and can then only roll back. Harmless when repeated. */
    public void stop() {
        requestStop();
        List<Worker> late = crew.awaitNone(pace.grace());
        if (!late.isEmpty()) {
            LOG.log(
                    WARNING,
                    () -> "%s is stopping, and %d deliveries have not finished in %d ms; they will roll back"
                            .formatted(plan, late.size(), pace.grace().toMillis()));
            late.forEach(Worker::abort);
            crew.awaitNone(THREAD_WAIT);
        }
        feed.close();
    }

    /** Sees to it that somebody waits for the next message while the caller is busy. */
    void reinforce() {
        if (crew.offerVacancy()) {
            try {
                host.execute(new Worker(this));
            } catch (RuntimeException e) {
                crew.withdrawVacancy();
                LOG.log(DEBUG, () -> plan + " goes on with the threads that it has", e);
            }
        }
    }

    /** Does once what each worker will, so that a mistake in the plan reaches whoever made it. */
    private void rehearse() {
        boolean reached = false;
        try (Link link = host.openLink()) {
            reached = true;
            SpaceSession session = link.session();
            // Only a browser, since a reader that came and went would set off the queue's trigger.
            session.openBrowser(feed.open(session).queue(), plan.match()).close();
        } catch (QSpaceException e) {
            if (Faults.isBadInput(e) || (reached && Faults.namesSomethingElse(e))) {
                throw e;
            }
        }
    }
}
