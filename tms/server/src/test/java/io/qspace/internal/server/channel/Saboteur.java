package io.qspace.internal.server.channel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.qspace.internal.wire.Frame;
import io.qspace.testing.FaultyProxy;
import io.qspace.testing.FaultyProxy.Direction;
import io.qspace.testing.FaultyProxy.Moment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Watches the calls on one hop, and strikes each time that a few more batches have passed. A fault stays in its plan until
 * it is seen to have happened. Thread-safe.
 */
final class Saboteur {
    /** With those that a fault itself lets through, about ten batches at most land from one fault to the next. */
    private static final int LONGEST_TRUCE = 8;

    /** More than a batch takes to land, so that a kill may come at any step. */
    private static final int KILL_WINDOW_NANOS = 8_000_000;

    /** Fewer than any batch has. */
    private static final int TORN_WITHIN_BYTES = 100;

    private static final List<Moment> MOMENTS = List.of(Moment.values());

    /** The names in the calls that make up a connection, of which the last is repeated for each batch. */
    enum Handshake {
        PUSHED(Direction.TO_SERVER, "Resume", "Batch"),
        PULLED(Direction.TO_CLIENT, "Resumed", "Granted");

        private final Direction cargo;
        private final String resumption;
        private final String batch;

        Handshake(Direction cargo, String resumption, String batch) {
            this.cargo = cargo;
            this.resumption = resumption;
            this.batch = batch;
        }
    }

    /** It strikes at a call with this name in it. What it returns tells, at the next call, whether it has hit. */
    private record Fault(String call, Blow blow) {}

    private interface Blow {
        BooleanSupplier strike();
    }

    private final FaultyProxy proxy;
    private final Handshake handshake;
    private final Random random;
    private final List<Fault> plan = new ArrayList<>();
    private BooleanSupplier pending;
    private int truce;

    /** In each round the link is cut at every moment of every call and amid a batch, and each end is killed. */
    Saboteur(FaultyProxy proxy, Handshake handshake, Served sender, Served receiver, int rounds, Random random) {
        this.proxy = proxy;
        this.handshake = handshake;
        this.random = random;
        for (int round = 0; round < rounds; round++) {
            for (String call : List.of("Open", "Hello", handshake.resumption, handshake.batch)) {
                MOMENTS.forEach(moment -> plan.add(new Fault(call, () -> cut(() -> proxy.cutAt(moment, call)))));
            }
            plan.add(new Fault(handshake.batch, () -> cut(this::tear)));
            plan.add(new Fault(handshake.batch, () -> kill(sender)));
            plan.add(new Fault(handshake.batch, () -> kill(receiver)));
        }
        Collections.shuffle(plan, random);
        proxy.watch(this::see);
    }

    synchronized int faultsLeft() {
        return plan.size();
    }

    private synchronized void see(Frame call) {
        if (pending != null && pending.getAsBoolean()) {
            plan.remove(0);
            truce = random.nextInt(LONGEST_TRUCE + 1);
        }
        pending = null;
        proxy.heal();
        boolean isBatch = names(call, handshake.batch);
        if (truce > 0 || plan.isEmpty()) {
            truce -= isBatch ? 1 : 0;
        } else if (names(call, plan.get(0).call())) {
            pending = plan.get(0).blow().strike();
        } else if (isBatch) {
            // The next fault needs a new connection.
            proxy.cutAt(MOMENTS.get(random.nextInt(MOMENTS.size())), handshake.batch);
        }
    }

    private BooleanSupplier cut(Runnable request) {
        int before = proxy.cuts();
        request.run();
        return () -> proxy.cuts() > before;
    }

    private void tear() {
        proxy.cutAfterBytes(handshake.cargo, 1 + random.nextInt(TORN_WITHIN_BYTES));
    }

    /** The next call waits for the kill, so that the messages cannot run out before the plan does. */
    private BooleanSupplier kill(Served victim) {
        int delay = random.nextInt(KILL_WINDOW_NANOS);
        CompletableFuture<Boolean> killing = CompletableFuture.supplyAsync(() -> {
            LockSupport.parkNanos(delay);
            return victim.kill();
        });
        return killing::join;
    }

    private static boolean names(Frame call, String name) {
        return new String(call.payload(), ISO_8859_1).contains((char) name.length() + name);
    }
}
