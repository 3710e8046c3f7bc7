package io.qspace.internal.state;

/** Hears of changes that someone may be waiting for. Called under the space's lock, so it only signals. */
public interface StateListener {
    /** For recovery, when no one waits yet. */
    StateListener NONE = new StateListener() {
        @Override
        public void ready(QueueState queue, int slot) {}

        @Override
        public void dueAt(long time) {}

        @Override
        public void bodyFreed(long number) {}
    };

    /** An entry can now be read. */
    void ready(QueueState queue, int slot);

    /** An entry will become available or expire at this time. */
    void dueAt(long time);

    void bodyFreed(long number);
}
