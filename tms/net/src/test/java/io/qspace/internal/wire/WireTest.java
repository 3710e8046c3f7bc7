package io.qspace.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.channel.embedded.EmbeddedChannel;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
    private static final Duration INTERVAL = Duration.ofHours(1);

    private final EmbeddedChannel channel = new EmbeddedChannel();
    private final Wire wire = new Wire(channel, Frame.MAX_PAYLOAD, new Deaf());

    @Test
    void anOpenChannelHasAHeartbeatTimerUntilItCloses() {
        wire.beatEvery(INTERVAL);
        assertThat(hasTimer()).isTrue();

        closeAsASocketDoes();

        assertThat(hasTimer()).isFalse();
    }

    @Test
    void aClosedChannelStartsNoHeartbeatTimer() {
        closeAsASocketDoes();

        wire.beatEvery(INTERVAL);

        assertThat(hasTimer()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void writesShowLifeOnlyWhileNothingIsRead(boolean reading) {
        channel.config().setAutoRead(reading);
        channel.freezeTime();
        wire.beatEvery(INTERVAL);

        for (int beat = 0; beat <= Wire.SILENT_BEATS; beat++) {
            wire.send(Frame.signal(Frame.RESULT, 0));
            channel.advanceTimeBy(INTERVAL.toHours(), TimeUnit.HOURS);
            channel.runPendingTasks();
        }

        assertThat(channel.isOpen()).isEqualTo(!reading);
    }

    /** The embedded channel's own {@code close} would cancel every timer of its loop. */
    private void closeAsASocketDoes() {
        channel.unsafe().close(channel.voidPromise());
        channel.runPendingTasks();
    }

    private boolean hasTimer() {
        return channel.runScheduledPendingTasks() >= 0;
    }

    private static final class Deaf implements Wire.Peer {
        @Override
        public void connected() {}

        @Override
        public void greeted(Greeting greeting) {}

        @Override
        public void received(Frame frame) {}

        @Override
        public void closed(@Nullable Throwable cause) {}
    }
}
