package io.qspace.itests.crash;

import java.util.List;
import java.util.stream.Stream;

/** One cell of the crash matrix: a request, a row, and the transaction that is halted between them. */
record Job(Work work, Halt halt) {
    static List<Job> matrix(Work... works) {
        return Stream.of(works)
                .flatMap(work -> Stream.of(Halt.values()).map(halt -> new Job(work, halt)))
                .toList();
    }

    String name() {
        return work + "." + halt;
    }

    Fate inSpaceAtDeath() {
        return work == Work.EJB_DATABASE_FIRST ? halt.second : halt.first;
    }

    Fate inDatabaseAtDeath() {
        return work == Work.EJB_DATABASE_FIRST ? halt.first : halt.second;
    }

    /** A delivery that is rolled back is made again unasked, and a client's call is not. */
    Fate afterRecovery() {
        return halt.isDecided() || !work.isCalled() ? Fate.DONE : Fate.UNDONE;
    }
}
