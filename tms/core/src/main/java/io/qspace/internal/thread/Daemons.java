package io.qspace.internal.thread;

/** Makes background threads, and waits for their end. */
public final class Daemons {
    private Daemons() {}

    /** Returns an unstarted thread. It inherits nothing of the calling application, which could then never be unloaded. */
    public static Thread create(String name, Runnable task) {
        Thread thread = new Thread(null, task, name, 0, false);
        thread.setContextClassLoader(Daemons.class.getClassLoader());
        thread.setDaemon(true);
        return thread;
    }

    /** Waits for a thread that has been told to end. An interrupt does not cut the wait short, but it is kept. */
    public static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
