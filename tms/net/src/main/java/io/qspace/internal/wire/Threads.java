package io.qspace.internal.wire;

import io.qspace.internal.thread.Daemons;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;

/** Makes threads that hold on to nothing of their creator's, and waits for their end. Thread-safe. */
public final class Threads implements ThreadFactory {
    private final String name;
    private final Set<Thread> made = ConcurrentHashMap.newKeySet();

    public Threads(String name) {
        this.name = name;
    }

    @Override
    public Thread newThread(Runnable task) {
        Thread thread = Daemons.create(name, task);
        made.removeIf(earlier -> earlier.getState() == Thread.State.TERMINATED);
        made.add(thread);
        return thread;
    }

    /** Waits, through interrupts, for threads that have been told to end. */
    public void join() {
        made.forEach(Daemons::join);
    }
}
