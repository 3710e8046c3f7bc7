package io.qspace.internal.wire;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelPromise;
import io.netty.channel.DefaultChannelPromise;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandle;
import io.netty.channel.IoHandler;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoHandle;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.AbstractScheduledEventExecutor;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.Promise;
import java.io.IOException;
import java.nio.channels.Selector;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Netty's side of a {@link Loop}: an event loop whose thread is whichever has {@linkplain #take taken} it. Netty's own
 * are bound to one thread for good, and swallow its interrupts.
 */
@SuppressWarnings("InlineMeSuggester") // The deprecated methods are Netty's.
final class SoleLoop extends AbstractScheduledEventExecutor implements IoEventLoop {
    private final Selector selector;
    private final Runnable summons;
    private final AtomicReference<@Nullable Thread> driver = new AtomicReference<>();
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final Promise<Boolean> termination = newPromise();
    private final Linger linger = new Linger();
    private volatile boolean lingering;
    private volatile boolean stopping;
    private volatile boolean ended;

    /** The summons asks for a thread to take the loop. */
    SoleLoop(Selector selector, Runnable summons) {
        this.selector = selector;
        this.summons = summons;
    }

    boolean take() {
        return driver.compareAndSet(null, Thread.currentThread());
    }

    void leave() {
        driver.set(null);
    }

    boolean hasWork() {
        return stopping || !tasks.isEmpty();
    }

    /** Runs the tasks that wait and the timers that are due. For the driver, as are {@link #poll} and {@link #end}. */
    void runTasks() {
        fetchFromScheduledTaskQueue(tasks);
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            safeExecute(task);
        }
    }

    /** Serves the socket, for which it waits until the next task or timer. */
    void poll() throws IOException {
        long untilTimer = nextScheduledTaskNano();
        if (untilTimer < 0) {
            pollUntilWoken();
        } else {
            // Rounded up, since zero would be for ever.
            selector.select(SoleSocket::serve, TimeUnit.NANOSECONDS.toMillis(untilTimer) + 1);
        }
    }

    /** Like {@link #poll}, but lets timers wait. */
    void pollUntilWoken() throws IOException {
        selector.select(SoleSocket::serve);
    }

    /** Like {@link #poll}, for a moment and without sleeping. Returns false if nothing came. */
    boolean linger() throws IOException {
        lingering = true;
        try {
            if (linger.until(() -> selector.selectNow(SoleSocket::serve) > 0 || hasWork())) {
                return true;
            }
        } finally {
            lingering = false;
        }
        // A task that came just now has woken no one.
        return hasWork();
    }

    /** Runs the tasks that are left, and refuses any more. */
    void end() {
        runTasks();
        ended = true;
        runTasks();
        cancelScheduledTasks();
        termination.setSuccess(true);
    }

    @Override
    public boolean inEventLoop(Thread thread) {
        return thread.equals(driver.get());
    }

    @Override
    public void execute(Runnable task) {
        lazyExecute(task);
        rouse();
    }

    @Override
    public void lazyExecute(Runnable task) {
        tasks.add(task);
        if (ended && tasks.remove(task)) {
            throw new RejectedExecutionException("The event loop has ended");
        }
    }

    /** A timer summons no one, since a loop is never left for long. */
    @Override
    protected boolean beforeScheduledTaskSubmitted(long deadlineNanos) {
        return false;
    }

    @Override
    protected boolean afterScheduledTaskSubmitted(long deadlineNanos) {
        return driver.get() != null;
    }

    @Override
    public ChannelFuture register(Channel channel) {
        return register(new DefaultChannelPromise(channel, this));
    }

    @Override
    public ChannelFuture register(ChannelPromise promise) {
        promise.channel().unsafe().register(this, promise);
        return promise;
    }

    @Override
    @Deprecated
    public ChannelFuture register(Channel channel, ChannelPromise promise) {
        return register(promise);
    }

    @Override
    public Future<IoRegistration> register(IoHandle handle) {
        try {
            return newSucceededFuture(new SoleSocket((NioIoHandle) handle, selector));
        } catch (IOException e) {
            return newFailedFuture(e);
        }
    }

    @Override
    public boolean isCompatible(Class<? extends IoHandle> type) {
        return NioIoHandle.class.isAssignableFrom(type);
    }

    @Override
    public boolean isIoType(Class<? extends IoHandler> type) {
        return type == NioIoHandler.class;
    }

    @Override
    public IoEventLoop next() {
        return this;
    }

    @Override
    public EventLoopGroup parent() {
        return this;
    }

    @Override
    public Future<?> shutdownGracefully(long quietPeriod, long timeout, TimeUnit unit) {
        stopping = true;
        rouse();
        return termination;
    }

    @Override
    @Deprecated
    @SuppressWarnings("FutureReturnValueIgnored")
    public void shutdown() {
        shutdownGracefully();
    }

    @Override
    public boolean isShuttingDown() {
        return stopping;
    }

    @Override
    public boolean isShutdown() {
        return ended;
    }

    @Override
    public boolean isTerminated() {
        return termination.isDone();
    }

    @Override
    public Future<?> terminationFuture() {
        return termination;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return termination.await(timeout, unit);
    }

    private void rouse() {
        if (driver.get() == null) {
            summons.run();
        } else if (!inEventLoop() && !lingering) {
            selector.wakeup();
        }
    }
}
