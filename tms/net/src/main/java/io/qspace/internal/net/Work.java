package io.qspace.internal.net;

import org.jspecify.annotations.Nullable;

/** Passes an interrupt to a call's thread, whether it comes before, while or after the call runs. */
final class Work {
    /** A command is left to finish at a shutdown, where a read gives up its wait. The event loop's. */
    boolean isCommand;

    private @Nullable Thread thread;
    private boolean interrupted;

    synchronized void begin() {
        thread = Thread.currentThread();
        if (interrupted) {
            thread.interrupt();
        }
    }

    synchronized void interrupt() {
        interrupted = true;
        if (thread != null) {
            thread.interrupt();
        }
    }

    synchronized void end() {
        thread = null;
        Thread.interrupted();
    }
}
