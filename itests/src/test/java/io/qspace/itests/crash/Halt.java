package io.qspace.itests.crash;

import static io.qspace.itests.crash.Fate.DONE;
import static io.qspace.itests.crash.Fate.PREPARED;
import static io.qspace.itests.crash.Fate.UNDONE;

/** A place in two-phase commit, which is four calls: prepare to each resource, and then commit to each. */
enum Halt {
    BEFORE_PREPARE(1, false, UNDONE, UNDONE),
    BETWEEN_PREPARES(2, false, PREPARED, UNDONE),
    AFTER_PREPARE(2, true, PREPARED, PREPARED),
    AFTER_DECISION(3, false, PREPARED, PREPARED),
    BETWEEN_COMMITS(4, false, DONE, PREPARED),
    /** A delivery's resource always joins first, so the other order is had by passing over the first commit. */
    BETWEEN_COMMITS_REVERSED(4, true, PREPARED, DONE),
    AFTER_COMMITS(4, true, DONE, DONE);

    private static final int FIRST_COMMIT = 3;

    final int call;
    final boolean afterReturn;

    /** What a kill here leaves in the resource that joined first. */
    final Fate first;

    final Fate second;

    Halt(int call, boolean afterReturn, Fate first, Fate second) {
        this.call = call;
        this.afterReturn = afterReturn;
        this.first = first;
        this.second = second;
    }

    boolean skips(int number) {
        return this == BETWEEN_COMMITS_REVERSED && number == FIRST_COMMIT;
    }

    /** Tells whether the server has logged its decision to commit. */
    boolean isDecided() {
        return call >= FIRST_COMMIT;
    }
}
