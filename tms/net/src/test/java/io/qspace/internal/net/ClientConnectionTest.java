package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.ChannelException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ClientConnectionTest {
    /** A loop's selector has file descriptors. */
    @Test
    void aSocketThatCannotBeMadeLeavesNoLoopBehind() {
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        failToConnect();
        long before = system.getOpenFileDescriptorCount();
        int attempts = 20;

        for (int i = 0; i < attempts; i++) {
            failToConnect();
        }

        eventually()
                .untilAsserted(
                        () -> assertThat(system.getOpenFileDescriptorCount()).isLessThan(before + attempts));
    }

    private static void failToConnect() {
        assertThatExceptionOfType(IOException.class)
                .isThrownBy(() -> ClientConnection.to(
                        () -> {
                            throw new ChannelException("No socket", new IOException("Too many open files"));
                        },
                        channel -> {},
                        Served.ANY_PORT.resolve(),
                        Duration.ZERO))
                .withMessage("Too many open files");
    }
}
