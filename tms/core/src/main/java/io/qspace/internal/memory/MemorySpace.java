package io.qspace.internal.memory;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.internal.space.Engine;
import io.qspace.internal.store.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** An engine on a {@link MemoryDisk}, which its URL finds until it is closed. Thread-safe. */
public final class MemorySpace implements AutoCloseable {
    static final String PREFIX = "memory:";

    private static final String NAME = "TEST";
    private static final int SEGMENT_BYTES = 1 << 20;
    private static final long CACHE_BYTES = 1 << 20;
    private static final AtomicLong MADE = new AtomicLong();
    private static final Map<String, Engine> OPEN = new ConcurrentHashMap<>();

    private final String location = PREFIX + MADE.incrementAndGet();
    private final AtomicLong nowMillis = new AtomicLong(System.currentTimeMillis());
    private final InstantSource clock = () -> Instant.ofEpochMilli(nowMillis.get());
    private final Engine engine;

    public MemorySpace() {
        try {
            engine = Engine.open(
                    new Environment(new MemoryDisk(), clock, new Random(), SEGMENT_BYTES, CACHE_BYTES), NAME);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        engine.startHousekeeping();
        OPEN.put(location, engine);
    }

    static Engine at(SpaceUrl url) {
        Engine engine = OPEN.get(url.location());
        if (engine == null) {
            throw new QSpaceException(
                    Reason.UNKNOWN_SPACE, "There is no space at " + url + "; use the url() of an open TestSpace");
        }
        return engine;
    }

    public String url() {
        return "qspace:" + location;
    }

    public InstantSource clock() {
        return clock;
    }

    /** Stops at each moment when something is due, so that one long step has the effect of many short ones. */
    public synchronized void advance(long millis) {
        if (!engine.isWorking()) {
            throw new QSpaceException(Reason.CLOSED, "The test space is closed; create another");
        }
        long end = nowMillis.get() + millis;
        for (long due = engine.tick(); due <= end; due = engine.tick()) {
            nowMillis.accumulateAndGet(due, Math::max);
        }
        nowMillis.set(end);
        engine.tick();
    }

    @Override
    public synchronized void close() {
        try {
            if (OPEN.remove(location) != null) {
                engine.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
