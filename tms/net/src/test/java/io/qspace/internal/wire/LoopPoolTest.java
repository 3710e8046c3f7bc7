package io.qspace.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.ChannelException;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoopPoolTest {
    private final List<LoopPool.Seat> seats = new ArrayList<>();

    @AfterEach
    void vacateAll() {
        seats.forEach(LoopPool.Seat::vacateAndWait);
    }

    @Test
    void channelsAreSpreadEvenlyOverTheLoops() throws Exception {
        LoopPool pool = new LoopPool("two-loops", 2);

        Thread first = threadOf(seat(pool));
        Thread second = threadOf(seat(pool));

        assertThat(first).isNotSameAs(second);
        assertThat(List.of(threadOf(seat(pool)), threadOf(seat(pool)))).containsExactlyInAnyOrder(first, second);
    }

    @Test
    void aSeatVacatedTwiceClosesOnlyItsOwnChannel() throws Exception {
        LoopPool pool = new LoopPool("one-loop", 1);
        LoopPool.Seat leaving = seat(pool);
        LoopPool.Seat staying = seat(pool);
        Thread shared = threadOf(leaving);

        leaving.vacate();
        leaving.vacateAndWait();

        assertThat(leaving.channel().isOpen()).isFalse();
        assertThat(staying.channel().isOpen()).isTrue();
        assertThat(threadOf(staying)).isSameAs(shared);
    }

    @Test
    void aLoopEndsWithItsLastChannelAndTheNextGetsANewOne() throws Exception {
        LoopPool pool = new LoopPool("one-loop", 1);
        LoopPool.Seat last = seat(pool);
        Thread ended = threadOf(last);

        last.vacateAndWait();

        assertThat(last.channel().isOpen()).isFalse();
        assertThat(ended.isAlive()).isFalse();
        assertThat(threadOf(seat(pool))).isNotSameAs(ended);
    }

    @Test
    void aLoopThatIsStoppedAmidATaskClosesItsLastChannel() throws IOException {
        LoopPool.Seat last = seat(new LoopPool("one-loop", 1));

        last.channel().eventLoop().submit(last::vacate).syncUninterruptibly();
        last.vacateAndWait();

        assertThat(last.channel().isOpen()).isFalse();
    }

    /** An unused loop has no thread yet, but its selector has file descriptors. */
    @Test
    void aSocketThatCannotBeMadeLeavesNoLoopBehind() throws IOException {
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        seat(new LoopPool("loads-netty", 1));
        long before = system.getOpenFileDescriptorCount();
        int pools = 20;

        for (int i = 0; i < pools; i++) {
            failToSeat(new LoopPool("one-loop", 1));
        }

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(
                        () -> assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + pools));
    }

    @Test
    void aSocketThatCannotBeMadeNeitherEndsNorKeepsTheLoopOfOthers() throws Exception {
        LoopPool pool = new LoopPool("one-loop", 1);
        LoopPool.Seat first = seat(pool);
        Thread shared = threadOf(first);

        failToSeat(pool);

        assertThat(threadOf(seat(pool))).isSameAs(shared);
        vacateAll();
        assertThat(shared.isAlive()).isFalse();
    }

    private static void failToSeat(LoopPool pool) {
        assertThatExceptionOfType(IOException.class)
                .isThrownBy(() -> pool.seat(() -> {
                    throw new ChannelException("Failed to open a socket.", new IOException("Too many open files"));
                }))
                .withMessage("Too many open files");
    }

    private LoopPool.Seat seat(LoopPool pool) throws IOException {
        LoopPool.Seat seat = pool.seat(NioSocketChannel::new);
        seat.register();
        seats.add(seat);
        return seat;
    }

    private static Thread threadOf(LoopPool.Seat seat) throws Exception {
        return seat.channel().eventLoop().submit(Thread::currentThread).get();
    }
}
