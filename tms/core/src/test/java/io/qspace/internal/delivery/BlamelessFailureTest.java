package io.qspace.internal.delivery;

import static io.qspace.internal.delivery.DeliveryLoopTest.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.Reason;
import io.qspace.api.Reply;
import io.qspace.testing.SimulatedSpace;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Failures that are no fault of the message. Each message has one delivery, so any that was blamed would be parked. */
class BlamelessFailureTest {
    private static final int REQUESTS = 2 * Outage.THRESHOLD;

    private final SimulatedSpace space = new SimulatedSpace("OUT", "BALLAST");
    private final Rig rig = new Rig(space);
    private final AtomicInteger calls = new AtomicInteger();

    @BeforeEach
    void sendRequests() {
        rig.define("IN", 1);
        for (int i = 0; i < REQUESTS; i++) {
            space.put("IN", Envelope.text("m" + i).replyTo("OUT"));
        }
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void callThatTheHostTurnsAwayCostsNoDelivery() {
        rig.serve("IN", 1, request -> {
            if (calls.incrementAndGet() <= REQUESTS) {
                throw new RejectedExecutionException("being undeployed");
            }
            return Reply.success("delivery " + request.deliveryCount());
        });

        awaitAllAnswered();
        assertThat(space.available("OUT")).containsOnly("delivery 1");
    }

    @Test
    void forwarderResumesUnaidedWhenAFullDiskHasRoomAgain() {
        // These failures may pass for an outage, whose probes would otherwise grow ever rarer.
        rig.lastAttemptProbe = Duration.ZERO;
        byte[] large = new byte[SimulatedSpace.SEGMENT_BYTES];
        space.disk().setCapacity(space.disk().usedBytes());
        assertThatThrownBy(() -> {
                    while (true) {
                        space.put("BALLAST", Envelope.bytes(large));
                    }
                })
                .hasFieldOrPropertyWithValue("reason", Reason.DISK_FULL);
        rig.serve("IN", 1, request -> {
            calls.incrementAndGet();
            return Reply.success(Envelope.bytes(large));
        });

        await(() -> passTime() && calls.get() > 3 * REQUESTS);
        assertThat(space.depth("IN")).isEqualTo(REQUESTS);
        assertThat(space.depth("OUT")).isZero();
        space.disk().setCapacity(Long.MAX_VALUE);

        awaitAllAnswered();
    }

    private void awaitAllAnswered() {
        await(() -> passTime() && space.depth("IN") == 0);
        assertThat(space.depth("OUT")).isEqualTo(REQUESTS);
        assertThat(rig.parked()).isZero();
    }

    private boolean passTime() {
        space.pass(Duration.ofSeconds(1));
        return true;
    }
}
