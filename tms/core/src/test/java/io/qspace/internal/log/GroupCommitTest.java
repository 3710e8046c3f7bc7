package io.qspace.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.internal.thread.OnCall;
import io.qspace.testing.Background;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GroupCommitTest {
    private static final String DEPUTY = "deputy";

    private final OnCall deputy = new OnCall(DEPUTY);
    private final GroupCommit commits = new GroupCommit(0, this::awaitSync, deputy);
    private final AtomicLong appended = new AtomicLong();
    private final Semaphore begun = new Semaphore(0);
    private final Semaphore allowed = new Semaphore(0);
    private final List<Thread> leaders = new CopyOnWriteArrayList<>();
    private volatile long durable;
    private volatile boolean failing;

    private long awaitSync() throws IOException {
        long last = appended.get();
        leaders.add(Thread.currentThread());
        begun.release();
        allowed.acquireUninterruptibly();
        if (failing) {
            throw new IOException("The disk is gone");
        }
        durable = last;
        return last;
    }

    private Thread commit() throws IOException {
        long sequence = appended.incrementAndGet();
        commits.reach(sequence);
        assertThat(durable).isGreaterThanOrEqualTo(sequence);
        return Thread.currentThread();
    }

    private List<Background<Thread>> arrive(int committers) {
        return IntStream.range(0, committers)
                .mapToObj(i -> Background.blocked(this::commit))
                .toList();
    }

    @AfterEach
    void endDeputy() {
        allowed.release(100);
        deputy.close();
    }

    @Test
    void aLoneCommitterAndOneWhoFollowsItSyncForThemselves() {
        List<Background<Thread>> two = arrive(2);

        allowed.release(2);

        List<Thread> committers = two.stream().map(Background::result).toList();
        assertThat(leaders).isEqualTo(committers);
    }

    @Test
    void theDeputySyncsForAsLongAsAnyWaitAndThenStandsAside() throws IOException {
        List<Background<Thread>> first = arrive(6);
        allowed.release();
        begun.acquireUninterruptibly(2);
        List<Background<Thread>> second = arrive(3);

        allowed.release();
        first.forEach(Background::result);
        assertThat(second).noneMatch(Background::isDone);
        allowed.release(2);
        second.forEach(Background::result);
        Thread lone = commit();

        assertThat(leaders.subList(1, leaders.size()))
                .extracting(Thread::getName)
                .containsExactly(DEPUTY, DEPUTY, lone.getName());
    }

    @Test
    void whenTheDeputysSyncFailsEachWaiterIsTold() {
        List<Background<Thread>> all = arrive(5);
        allowed.release();
        all.get(0).result();

        failing = true;
        allowed.release(5);

        assertThat(all.subList(1, 5))
                .allSatisfy(waiter -> assertThatThrownBy(waiter::result).hasRootCauseMessage("The disk is gone"));
    }

    @Test
    void withNoDeputyToBeHadAWaiterLeads() {
        deputy.close();
        List<Background<Thread>> all = arrive(5);

        allowed.release(2);

        List<Thread> committers = all.stream().map(Background::result).toList();
        assertThat(leaders).isEqualTo(committers.subList(0, 2));
    }

    @Test
    void anInterruptedWaiterStillWaitsAndWakesTheNext() {
        arrive(1);
        Background<Boolean> interrupted = Background.blocked(() -> commit().isInterrupted());
        List<Background<Thread>> behind = arrive(2);

        interrupted.interrupt();
        allowed.release(2);

        assertThat(interrupted.result()).isTrue();
        behind.forEach(Background::result);
    }

    @Test
    void noCommitterIsReleasedEarlyOrForgottenInACrowd() {
        allowed.release(Integer.MAX_VALUE / 2);

        List<Background<Thread>> crowd = IntStream.range(0, 16)
                .mapToObj(i -> Background.run(() -> {
                    for (int n = 0; n < 300; n++) {
                        commit();
                    }
                    return commit();
                }))
                .toList();

        crowd.forEach(Background::result);
        assertThat(commits.synced()).isEqualTo(16 * 301);
    }

    @Test
    void theDeputyEndsWithItsOwner() {
        List<Background<Thread>> all = arrive(3);
        allowed.release(2);
        all.forEach(Background::result);

        deputy.close();

        assertThat(leaders.get(1).getName()).isEqualTo(DEPUTY);
        assertThat(leaders.get(1).isAlive()).isFalse();
    }
}
