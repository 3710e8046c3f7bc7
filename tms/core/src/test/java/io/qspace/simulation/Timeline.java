package io.qspace.simulation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The states that a crash may leave behind: the last one acknowledged as durable, and each that has followed it. */
final class Timeline {
    private final List<Model> possible = new ArrayList<>();
    private boolean acknowledged;

    Timeline(Model start) {
        possible.add(start);
    }

    Model latest() {
        return possible.get(possible.size() - 1);
    }

    /** Notes a change that the space has been, or is about to be, asked for. */
    void add(Consumer<Model> change) {
        Model next = latest().copy();
        change.accept(next);
        possible.add(next);
    }

    /** Notes that the space has promised all the changes so far. */
    void acknowledge() {
        acknowledged = true;
    }

    /** Returns what a crash during the step just taken may leave, and forgets what a later crash may not. */
    List<Model> endStep() {
        List<Model> during = List.copyOf(possible);
        if (acknowledged) {
            possible.subList(0, possible.size() - 1).clear();
        }
        acknowledged = false;
        return during;
    }

    /** Takes back the last change, which the space refused. */
    void retract() {
        possible.remove(possible.size() - 1);
    }
}
