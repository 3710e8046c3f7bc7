package io.qspace.internal.wire;

import static java.lang.System.Logger.Level.WARNING;

import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import java.io.IOException;
import java.nio.channels.Selector;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The event loop of one channel, which a thread that awaits an answer may borrow. That thread then writes and reads the
 * socket itself, and spares each call two hand-offs, which would cost as much as the round trip.
 *
 * <p>The loop's own thread, the keeper, runs it whenever no borrower has for a moment. Make a loop before anything else
 * of Netty's. Thread-safe.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The end of the thread is what is awaited.
public final class Loop {
    /** How long the loop stands unattended for the next borrower. One has it for up to twice as long. */
    private static final long LOAN_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private static final System.Logger LOG = System.getLogger(Loop.class.getName());
    private static final String FLIGHT_RECORDER = "io.netty.jfr.enabled";

    // Netty's default allocator would otherwise register with the JVM's flight recorder, and pin this class loader.
    static {
        boolean unset = System.getProperties().putIfAbsent(FLIGHT_RECORDER, "false") == null;
        try {
            Objects.requireNonNull(ByteBufAllocator.DEFAULT);
        } finally {
            if (unset) {
                System.clearProperty(FLIGHT_RECORDER);
            }
        }
    }

    private final Selector selector;
    private final Thread keeper;
    private final SoleLoop loop;

    /** The answers of those who are not running the loop, and count on another to. */
    private final Queue<Future<?>> awaited = new ConcurrentLinkedQueue<>();

    /** Requests that no borrower may make. */
    private final Queue<Runnable> reserved = new ConcurrentLinkedQueue<>();

    private volatile boolean wanted;
    private volatile long keeperDueNanos = System.nanoTime();
    private volatile @Nullable Channel channel;

    private Loop(Selector selector, ThreadFactory threads) {
        this.selector = selector;
        keeper = Objects.requireNonNull(threads.newThread(this::keep));
        loop = new SoleLoop(selector, () -> LockSupport.unpark(keeper));
    }

    /** Throws an {@link IOException} if there is no selector to be had, which may pass. */
    public static Loop start(ThreadFactory threads) throws IOException {
        Selector selector = Selector.open();
        try {
            Loop started = new Loop(selector, threads);
            started.keeper.start();
            return started;
        } catch (RuntimeException | Error e) {
            selector.close();
            throw e;
        }
    }

    /** Only a loop can close a channel, so this is due even if the channel is given up unused. */
    public void register(Channel sole) {
        channel = sole;
        loop.register(sole).syncUninterruptibly();
    }

    /**
     * Has the loop make a request, and runs it on this thread if no other is. Returns with the answer, or sooner and
     * with another thread attending to it. An interrupt is left as it is.
     */
    public void pursue(Runnable request, Future<?> answer) {
        if (!loop.take()) {
            wanted = true;
            entrust(request, answer);
            return;
        }
        Footprints footprints = Footprints.fromHere();
        try {
            loop.lazyExecute(request);
            runFor(answer);
        } catch (IOException e) {
            fail(e);
        } finally {
            if (!answer.isDone()) {
                awaited.add(answer);
            }
            leave();
            footprints.erase();
        }
    }

    /** Like {@link #pursue}, but leaves it all to another thread. */
    public void entrust(Runnable request, Future<?> answer) {
        if (!loop.isShutdown()) {
            awaited.add(answer);
        }
        try {
            loop.execute(request);
        } catch (RejectedExecutionException e) {
            // The loop closed the channel and told its peer on its way out.
        }
    }

    /** Like {@link #entrust}, and not even another caller's thread makes the request. */
    public void entrustToKeeper(Runnable request, Future<?> answer) {
        reserved.add(request);
        entrust(() -> {}, answer);
    }

    /** Closes the channel and ends the thread, without waiting. */
    public void stop() {
        loop.shutdownGracefully();
    }

    private void runFor(Future<?> answer) throws IOException {
        long deadline = System.nanoTime() + LOAN_NANOS;
        while (true) {
            loop.runTasks();
            if (answer.isDone()
                    || !reserved.isEmpty()
                    || System.nanoTime() - deadline >= 0
                    || loop.isShuttingDown()
                    || Thread.currentThread().isInterrupted()) {
                return;
            }
            // The keeper ends a long wait, since a time limit would cost every call a kernel timer.
            loop.pollUntilWoken();
        }
    }

    private void leave() {
        keeperDueNanos = System.nanoTime() + LOAN_NANOS;
        loop.leave();
        // Only now, or work that came just before would summon no one.
        if (isNeeded()) {
            LockSupport.unpark(keeper);
        }
    }

    private boolean isNeeded() {
        if (!awaited.isEmpty()) {
            awaited.removeIf(Future::isDone);
        }
        return loop.hasWork() || !reserved.isEmpty() || !awaited.isEmpty();
    }

    private void keep() {
        try (selector) {
            try {
                for (takeBack(); runUntilWanted(); takeBack()) {
                    wanted = false;
                    leave();
                }
            } finally {
                closeChannel();
                loop.end();
            }
        } catch (IOException e) {
            fail(e);
        }
    }

    private void takeBack() {
        while (true) {
            long absence = keeperDueNanos - System.nanoTime();
            if ((absence <= 0 || isNeeded()) && loop.take()) {
                return;
            }
            if (absence <= 0) {
                selector.wakeup();
            }
            LockSupport.parkNanos(this, absence > 0 ? absence : LOAN_NANOS);
            Thread.interrupted();
        }
    }

    /** Returns false if the loop is stopped first. */
    private boolean runUntilWanted() throws IOException {
        while (true) {
            loop.runTasks();
            for (Runnable request = reserved.poll(); request != null; request = reserved.poll()) {
                loop.lazyExecute(request);
                loop.runTasks();
            }
            if (loop.isShuttingDown()) {
                return false;
            }
            if (!isNeeded() && wanted) {
                return true;
            }
            // Nothing is asked of the keeper by an interrupt, which would keep it from waiting.
            Thread.interrupted();
            if (awaited.size() < 2 || !loop.linger()) {
                loop.poll();
            }
        }
    }

    /** TLS takes its leave first, if the socket has room for that. */
    private void closeChannel() {
        Channel sole = channel;
        if (sole != null && sole.isRegistered()) {
            sole.close();
            loop.runTasks();
            sole.unsafe().close(sole.voidPromise());
        }
    }

    private void fail(IOException e) {
        LOG.log(WARNING, "A connection ends, since its selector has failed", e);
        stop();
    }
}
