package io.qspace.internal.delivery;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Reply;
import io.qspace.api.Service;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.NativeQueues;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.delivery.DeliveryPlan.Role;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.SimulatedSpace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** A real space, and a host for delivery loops whose parts can be made to fail. Deliveries use local transactions. */
final class Rig implements AutoCloseable {
    private static final Backoff BRISK = new Backoff(Duration.ofMillis(1), Duration.ofMillis(5));
    private static final Duration LONG = Duration.ofMinutes(5);

    final Queues queues;
    final Set<Thread> threads = ConcurrentHashMap.newKeySet();
    final List<Link> links = new CopyOnWriteArrayList<>();
    final AtomicInteger begun = new AtomicInteger();
    final AtomicInteger refusals = new AtomicInteger();
    volatile boolean endpointsAvailable = true;
    volatile int threadLimit = Integer.MAX_VALUE;
    Duration grace = LONG;
    Duration lastAttemptProbe = LONG;
    final DeliveryGate gate = new DeliveryGate(LONG);

    private final Supplier<SpaceSession> sessions;
    private final Runnable closeSpace;
    private final List<DeliveryLoop> loops = new CopyOnWriteArrayList<>();

    Rig(Path directory) {
        this(Space.open(SpaceUrl.parse("qspace:file:" + directory)));
    }

    Rig(SimulatedSpace space) {
        this(space::session, () -> {});
    }

    private Rig(Space space) {
        this(space::openSession, space::close);
    }

    private Rig(Supplier<SpaceSession> sessions, Runnable closeSpace) {
        this.sessions = sessions;
        this.closeSpace = closeSpace;
        Link link = link();
        queues = new NativeQueues(() -> link, link::close);
    }

    void define(String queue, int maxDeliveries) {
        queues.define(QueueDefinition.named(queue).maxDeliveries(maxDeliveries).retryDelays(Duration.ZERO));
    }

    void send(String queue, String prefix, int count) {
        queues.begin();
        for (int i = 0; i < count; i++) {
            queues.enqueue(queue, Envelope.text(prefix + i));
        }
        queues.commit();
    }

    long parked() {
        return queues.depth(QueueDefinition.SPACE_ERROR_QUEUE);
    }

    long threadsAtTheGate() {
        return threads.stream()
                .filter(thread -> Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals(DeliveryGate.class.getName())))
                .count();
    }

    DeliveryLoop serve(String queue, int concurrency, Service service) {
        var plan = new DeliveryPlan("test", Role.SERVICE, queue, Match.any(), concurrency, UnaryOperator.identity());
        var pace = new Pace(Duration.ofMillis(20), grace, BRISK, BRISK, lastAttemptProbe);
        var loop = new DeliveryLoop(plan, new ServiceHost(service), gate, pace);
        loops.add(loop);
        loop.start();
        return loop;
    }

    @Override
    public void close() {
        loops.forEach(DeliveryLoop::stop);
        queues.close();
        closeSpace.run();
    }

    private Link link() {
        return new Link(sessions.get(), LONG, VisibilityHold.NONE);
    }

    private final class ServiceHost implements Host, Endpoint {
        private final Service service;

        ServiceHost(Service service) {
            this.service = service;
        }

        @Override
        public void execute(Runnable worker) {
            if (threads.size() >= threadLimit) {
                throw new RejectedExecutionException("no thread");
            }
            Thread thread = new Thread(() -> {
                worker.run();
                threads.remove(Thread.currentThread());
            });
            threads.add(thread);
            thread.start();
        }

        @Override
        public Link openLink() {
            Link link = link();
            links.add(link);
            return link;
        }

        @Override
        public Endpoint openEndpoint(Link link) {
            if (!endpointsAvailable) {
                refusals.incrementAndGet();
                throw new IllegalStateException("not deployed yet");
            }
            return this;
        }

        @Override
        public boolean isTransacted() {
            return false;
        }

        @Override
        public void begin() {
            begun.incrementAndGet();
        }

        @Override
        public Reply call(Delivery request) {
            return service.call(request);
        }

        @Override
        public boolean wasTurnedAway(Throwable thrown) {
            return thrown instanceof RejectedExecutionException;
        }

        @Override
        public void setRollbackOnly() {
            throw new AssertionError("There is no global transaction");
        }

        @Override
        public boolean complete() {
            return false;
        }

        @Override
        public void close() {}
    }
}
