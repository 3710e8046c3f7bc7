package io.qspace.internal.net;

import static io.qspace.internal.net.Fixtures.drain;
import static io.qspace.internal.net.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.management.UnixOperatingSystemMXBean;
import io.netty.channel.ChannelException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClientConnectionTest {
    @Test
    void aThreadThatMadeCallsDoesNotKeepTheClientFromBeingUnloaded(@TempDir Path directory) throws Exception {
        try (Served served = new Served(directory)) {
            WeakReference<ClassLoader> loader =
                    OtherClient.sendTo("qspace://" + served.listener.endpoint() + "?autoCreate=true");
            assertThat(drain(served.direct)).hasSize(OtherClient.MESSAGES);
            Displacer.displace();

            eventually().until(() -> {
                System.gc();
                return loader.get() == null;
            });
        }
    }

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
