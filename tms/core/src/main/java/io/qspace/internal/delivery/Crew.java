package io.qspace.internal.delivery;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Who is working for one loop. Its monitor guards its state.
 *
 * <p>A container has few threads for all its consumers, so the crew grows and shrinks: a worker that finds a message
 * calls in another unless one is waiting already, and an idle loop keeps a single waiting worker.
 */
final class Crew {
    /** Every worker that has a thread, including those on their way out. */
    private final Set<Worker> present = new HashSet<>();

    private final Set<Worker> onDuty = new HashSet<>();
    private final Set<Worker> waiting = new HashSet<>();
    private int limit = 1;
    private boolean vacancyOffered;
    private volatile boolean stopping;

    /** Sets how many may be on duty, and tells whether this worker is one too many. */
    synchronized boolean retireIfOver(int limit, Worker worker) {
        this.limit = limit;
        return onDuty.size() > limit && onDuty.remove(worker);
    }

    /** Tells whether the caller should start another worker. If it then cannot, it must {@link #withdrawVacancy}. */
    synchronized boolean offerVacancy() {
        if (stopping || vacancyOffered || !waiting.isEmpty() || onDuty.size() >= limit) {
            return false;
        }
        vacancyOffered = true;
        return true;
    }

    synchronized void withdrawVacancy() {
        vacancyOffered = false;
    }

    synchronized void join(Worker worker) {
        vacancyOffered = false;
        present.add(worker);
        onDuty.add(worker);
        notifyAll();
    }

    /** Notes that a worker is about to wait for a message, and tells whether it is the only one. */
    synchronized boolean startWaiting(Worker worker) {
        waiting.add(worker);
        return waiting.size() == 1;
    }

    synchronized void stopWaiting(Worker worker) {
        waiting.remove(worker);
    }

    synchronized boolean retireIfAnotherWaits(Worker worker) {
        return !waiting.isEmpty() && onDuty.remove(worker);
    }

    synchronized boolean retireUnlessLast(Worker worker) {
        return onDuty.size() > 1 && onDuty.remove(worker);
    }

    synchronized void leave(Worker worker) {
        onDuty.remove(worker);
        present.remove(worker);
        notifyAll();
    }

    boolean isStopping() {
        return stopping;
    }

    /** Returns the workers that must be woken. The others look at {@link #isStopping} before they wait or deliver. */
    synchronized List<Worker> stop() {
        stopping = true;
        notifyAll();
        return List.copyOf(waiting);
    }

    /** Sleeps, unless the loop stops. */
    synchronized void rest(Duration duration) {
        Monitors.await(this, () -> stopping, duration);
    }

    synchronized boolean awaitFirst(Duration bound) {
        return Monitors.await(this, () -> stopping || !present.isEmpty(), bound);
    }

    /** Waits for all to leave, and returns those that have not. */
    synchronized List<Worker> awaitNone(Duration bound) {
        Monitors.await(this, present::isEmpty, bound);
        return List.copyOf(present);
    }
}
