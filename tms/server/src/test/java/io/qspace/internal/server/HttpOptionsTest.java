package io.qspace.internal.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpOptionsTest {
    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource({
        "--http-host queues.example, add --http PORT",
        "--attach, add --http PORT",
        "--http 0 --attach --port 0, only the owner",
        "--http 0 --http-host https://queues.example, no scheme or port",
        "--http 0 --http-password-file secret.txt, add --http-keys",
        "--http 70000, out of range"
    })
    void optionsThatMakeNoSenseAreRefusedBeforeASpaceIsMade(String options, String advice) {
        Path space = temp.resolve("space");
        Shell.Result result = new Shell(temp)
                .run(Stream.concat(Stream.of("serve", space), Stream.of(options.split(" ", -1)))
                        .toArray());

        assertThat(result.exitCode()).isNotZero();
        assertThat(result.errors()).contains(advice);
        assertThat(space).doesNotExist();
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Shell.Result result = new Shell(temp).run("serve", temp.resolve("space"), "--http", taken.getLocalPort());

            result.expect(Program.FAILED);
            assertThat(result.errors()).contains("Cannot serve HTTP on 127.0.0.1:" + taken.getLocalPort());
        }
    }
}
