package io.qspace.internal.space;

import static java.lang.System.Logger.Level.WARNING;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * What a change leaves to be written: it cannot be in the middle of being applied. The timer thread does the chores, and
 * so does any caller who should see their results. They are not durable, so each must come up again if it is lost.
 */
final class Chores {
    private static final System.Logger LOG = System.getLogger(Chores.class.getName());

    private final Engine engine;
    private final Queue<String> warnings = new ConcurrentLinkedQueue<>();
    private final List<Consumer<Unit>> due = new ArrayList<>();
    private volatile boolean any;

    Chores(Engine engine) {
        this.engine = engine;
    }

    /** The chore runs under the lock, and adds its changes to the unit. Under the lock. */
    void add(Consumer<Unit> chore) {
        due.add(chore);
        any = true;
        engine.timers.wakeBy(0);
    }

    /** Lets a chore log once the lock is free. */
    void warn(String warning) {
        warnings.add(warning);
    }

    /** Does every chore, and those that they cause. Must not have the lock. */
    void finish() {
        while (any && engine.guard.isWorking()) {
            engine.journal.await(engine.guard.call(this::start));
            for (String warning = warnings.poll(); warning != null; warning = warnings.poll()) {
                LOG.log(WARNING, warning);
            }
        }
    }

    private long start() {
        engine.guard.requireWorking();
        List<Consumer<Unit>> chores = List.copyOf(due);
        due.clear();
        any = false;
        Unit unit = engine.units.begin(engine.identity().name());
        chores.forEach(chore -> chore.accept(unit));
        return engine.units.commit(unit);
    }
}
