package io.qspace.internal.delivery;

import static java.lang.System.Logger.Level.DEBUG;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.SpaceSession;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;

/**
 * Delivers one queue's messages to one consumer, from {@link #start} until {@link #stop}. In between nothing ends it: it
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

    private volatile boolean declared;

    public DeliveryLoop(DeliveryPlan plan, Host host, DeliveryGate gate) {
        this(plan, host, gate, Pace.STANDARD);
    }

    DeliveryLoop(DeliveryPlan plan, Host host, DeliveryGate gate, Pace pace) {
        this.plan = plan;
        this.host = host;
        this.gate = gate;
        this.pace = pace;
        this.crew = new Crew(plan.concurrency());
        this.outage = new Outage(pace, System::nanoTime);
    }

    /**
     * Creates the queue if need be, and starts delivering.
     *
     * @throws QSpaceException if the space refuses the plan; one that is merely down is waited for
     * @throws RejectedExecutionException if the host has no thread to give
     */
    public void start() {
        try (Link link = host.openLink()) {
            openReader(link.session()).close();
        } catch (QSpaceException e) {
            if (Faults.isBadInput(e)) {
                throw e;
            }
        }
        host.execute(new Worker(this));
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
    }

    /** Applies the plan's settings once only, so that reconnecting does not undo an operator's later change. */
    QueueReader openReader(SpaceSession session) {
        if (!declared) {
            QueueDefinition current =
                    session.administer(new Command.DeclareQueue(plan.queue())).definition();
            QueueDefinition wanted = plan.settings().apply(current);
            if (!wanted.equals(current)) {
                wanted.errorQueue().map(Command.DeclareQueue::new).ifPresent(session::administer);
                session.administer(new Command.DefineQueue(wanted));
            }
            declared = true;
        }
        return session.openReader(plan.queue(), plan.match());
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
}
