package io.qspace.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Receipt;
import io.qspace.internal.client.Link;
import io.qspace.internal.client.NativeQueues;
import io.qspace.internal.client.VisibilityHold;
import io.qspace.internal.disk.Disk;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.space.Engine;
import io.qspace.internal.store.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The real engine on a simulated disk and clock, with small segments, no cache and no threads of its own. */
public final class SimulatedSpace {
    public static final int SEGMENT_BYTES = 16 * 1024;
    public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(10);

    public final TestClock clock = new TestClock();
    private final String name;
    private final Random random;
    private SimulatedDisk disk = new SimulatedDisk();
    private Engine engine;

    /** Opens a space that has these queues, with the default settings. */
    public SimulatedSpace(String... queues) {
        this(1, queues);
    }

    public SimulatedSpace(long seed, String... queues) {
        this("TEST", seed, queues);
    }

    private SimulatedSpace(String name, long seed, String... queues) {
        this.name = name;
        random = new Random(seed);
        open();
        Stream.of(queues).map(QueueDefinition::named).forEach(this::define);
    }

    public static SimulatedSpace named(String name) {
        return new SimulatedSpace(name, 1);
    }

    public static BranchId xid(String name) {
        return new BranchId(1, name.getBytes(StandardCharsets.UTF_8), new byte[] {1});
    }

    public SimulatedDisk disk() {
        return disk;
    }

    public Engine engine() {
        return engine;
    }

    public SpaceSession session() {
        return engine.openSession("tester", false, () -> {});
    }

    public Link link() {
        return new Link(session(), DEFAULT_TIMEOUT, VisibilityHold.NONE);
    }

    public void define(QueueDefinition definition) {
        session().administer(new Command.DefineQueue(definition));
    }

    /** Returns a connection of the native API. */
    public Queues connect() {
        Link link = link();
        return new NativeQueues(() -> link, link::close);
    }

    /** Defines an object, given its attributes as {@code NAME=value}. */
    public void define(ObjectKind kind, String name, String... attributes) {
        session().administer(new ObjectCommand.Define(definition(kind, name, attributes), Optional.empty(), false));
    }

    public void defineQueue(String name, String... attributes) {
        define(ObjectKind.LOCAL_QUEUE, name, attributes);
    }

    public void alter(ObjectKind kind, String name, String... attributes) {
        session().administer(new ObjectCommand.Alter(definition(kind, name, attributes), false));
    }

    public void alterQueue(String name, String... attributes) {
        alter(ObjectKind.LOCAL_QUEUE, name, attributes);
    }

    /** Returns an object's attributes and status, or nothing if there is no such object. */
    public Map<String, String> inquire(ObjectKind kind, String name) {
        Map<String, String> all = new TreeMap<>();
        for (ObjectCommand.ObjectReport object :
                session().administer(new ObjectCommand.Inquire(kind, name)).objects()) {
            all.putAll(object.definition().attributes());
            all.putAll(object.status());
        }
        return all;
    }

    public static Definition definition(ObjectKind kind, String name, String... attributes) {
        Map<String, String> byName = new TreeMap<>();
        Stream.of(attributes).map(each -> each.split("=", 2)).forEach(pair -> byName.put(pair[0], pair[1]));
        return new Definition(kind, name, byName);
    }

    public Receipt put(String queue, String text) {
        return put(queue, Envelope.text(text));
    }

    public Receipt put(String queue, Envelope envelope) {
        return session().put(queue, envelope, Scope.AUTO_COMMIT);
    }

    public Optional<Delivery> get(String queue) {
        return get(link(), queue);
    }

    public static Optional<Delivery> get(Link link, String queue) {
        try (QueueReader reader = link.session().openReader(queue, Match.any())) {
            return reader.get(link.scope(), Duration.ZERO);
        }
    }

    /** Takes a queue's next message, and rolls back with this cause. */
    public void failNext(String queue, String cause) {
        try (SpaceSession consumer = session()) {
            consumer.begin();
            QueueReader reader = consumer.openReader(queue, Match.any());
            assertThat(reader.get(Scope.LOCAL, Duration.ZERO)).isPresent();
            reader.fail(cause);
        }
    }

    public List<Delivery> browse(String queue) {
        try (QueueReader reader = session().openBrowser(queue, Match.any())) {
            return Stream.generate(reader::browse)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
        }
    }

    public List<String> available(String queue) {
        return browse(queue).stream().map(Delivery::text).toList();
    }

    /** Dequeues every available message. */
    public List<Delivery> drain(String queue) {
        try (Link link = link()) {
            return Stream.generate(() -> get(link, queue))
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .toList();
        }
    }

    public long depth(String queue) {
        return session().administer(new Command.DescribeQueue(queue)).depth();
    }

    /** Moves the clock on, and does what the timer thread would. */
    public void pass(Duration time) {
        clock.advance(time);
        engine.tick();
    }

    public void losePowerAndRestart() {
        restartOn(disk.afterPowerCut(random));
    }

    public void killAndRestart() {
        restartOn(disk.afterKill());
    }

    /** Restarts from a checkpoint, with nothing left to replay. */
    public void checkpointAndRestart() throws IOException {
        engine.checkpoint();
        losePowerAndRestart();
    }

    public void restartOn(SimulatedDisk found) {
        disk = found;
        open();
    }

    public Environment environmentOn(Disk other) {
        return new Environment(other, clock, random, SEGMENT_BYTES, 0);
    }

    private void open() {
        try {
            engine = Engine.open(environmentOn(disk), name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
