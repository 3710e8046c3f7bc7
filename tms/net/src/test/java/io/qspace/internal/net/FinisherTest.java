package io.qspace.internal.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

/** A task that is given from within another stands for one that comes while that waits for the disk. */
class FinisherTest {
    private final List<String> done = new ArrayList<>();
    private final Queue<Runnable> deputy = new ArrayDeque<>();
    private final Finisher finisher = new Finisher(deputy::add);

    @Test
    void aCallerRunsItsOwnTaskAndLeavesLaterOnesToOneDeputy() {
        finisher.run(() -> {
            finisher.run(() -> done.add("second"));
            finisher.run(() -> done.add("third"));
            done.add("first");
        });
        assertThat(done).containsExactly("first");

        deputy.remove().run();
        finisher.run(() -> done.add("alone"));

        assertThat(done).containsExactly("first", "second", "third", "alone");
        assertThat(deputy).isEmpty();
    }

    @Test
    void sequelsFollowTheTasksThatWaitedTogetherAndAwaitNoLaterOne() {
        finisher.leave(
                () -> {
                    finisher.leave(() -> done.add("late"), () -> done.add("after late"));
                    done.add("a");
                },
                () -> done.add("after a"));
        finisher.leave(() -> done.add("b"), () -> done.add("after b"));
        assertThat(done).isEmpty();

        deputy.remove().run();

        assertThat(done).containsExactly("a", "b", "after a", "after b", "late", "after late");
        assertThat(deputy).isEmpty();
    }

    @Test
    void aTaskThatThrowsHoldsUpNoOther() {
        assertThatIllegalStateException()
                .isThrownBy(() -> finisher.run(() -> {
                    finisher.run(FinisherTest::fail);
                    finisher.run(() -> done.add("last"));
                    fail();
                }));
        assertThatIllegalStateException().isThrownBy(deputy.remove()::run);

        deputy.remove().run();

        assertThat(done).containsExactly("last");
    }

    @Test
    void withNoDeputyToBeHadTheCallerRunsThemAll() {
        Finisher alone = new Finisher(task -> {
            throw new RejectedExecutionException();
        });

        alone.run(() -> alone.run(() -> done.add("second")));

        assertThat(done).containsExactly("second");
    }

    private static void fail() {
        throw new IllegalStateException();
    }
}
