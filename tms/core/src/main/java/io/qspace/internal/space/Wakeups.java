package io.qspace.internal.space;

import io.qspace.internal.model.Definition;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.StateListener;
import org.jspecify.annotations.Nullable;

/** Passes each change of state on to whoever may be waiting for it. Runs under the lock. */
record Wakeups(Engine engine, BodyCache cache) implements StateListener {
    @Override
    public void ready(QueueState queue, int slot) {
        engine.readers.ready(queue, slot, engine.state.entries().groupOf(slot));
        engine.triggers.ready(queue);
    }

    @Override
    public void groupFreed(QueueState queue, int group) {
        engine.readers.groupFreed(queue, group);
        engine.triggers.ready(queue);
    }

    @Override
    public void dueAt(long time) {
        engine.timers.wakeBy(time);
    }

    @Override
    public void bodyFreed(long number) {
        cache.remove(number);
    }

    @Override
    public void depthChanged(QueueState queue, boolean rose) {
        queue.tally().notePassage(rose);
        engine.alarms.depthChanged(queue, rose);
    }

    @Override
    public void failed(QueueState queue, boolean parked) {
        queue.tally().noteFailure(parked);
    }

    @Override
    public void defined(long id, @Nullable Definition before) {
        engine.state.definitions().queue(id).ifPresent(queue -> engine.triggers.defined(queue, before));
        if (before != null && before.kind().isQueue()) {
            // Gets may now be inhibited.
            engine.state.definitions().queue(id).ifPresentOrElse(engine.readers::wakeAll, engine.readers::wakeAll);
        }
    }

    @Override
    public void deleted(QueueState queue) {
        engine.readers.wakeAll(queue);
        engine.handles.forget(queue);
        engine.triggers.forget(queue);
    }
}
