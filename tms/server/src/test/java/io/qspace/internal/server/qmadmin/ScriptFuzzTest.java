package io.qspace.internal.server.qmadmin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.Fuzzer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptFuzzTest {
    private static final List<String> SAMPLES = List.of(
            "crdl /q 0 400\nqspc -A 1 -n 100B S 40000 100 6 4 9 3 E 'y' 16\nqopen S\n",
            "qcr -d persist -e +60 -n 80%,0,\"a \\\"b\\\"\" Q priority,time,lifo top,msgid 2 30 5m 0m “run it”\n",
            "echo\nqchange\nQ\n# why\nnone\n\n30\n80%\n0\n\n\nq\n",
            "qscan -t 2501-250228235959 -p 1-50 -i a\\20b -m \\01 -d nonpersist -e 37\nqcp 70\ny\nqce -y +5\nqct 700101\n",
            "help all\nqds -fy Q\nipcrm -f S\nn\n!ls\nqscan none\nqcommit 0\ny");

    @TempDir
    Path directory;

    @Test
    void noScriptBreaksTheParser() throws Exception {
        List<byte[]> samples =
                SAMPLES.stream().map(sample -> sample.getBytes(UTF_8)).toList();

        String output = Fuzzer.runBriefly(
                directory, ScriptFuzzTarget.class, "io.qspace.internal.server.**", samples, 512, 3_000);

        assertThat(output).contains("Instrumented " + Interview.class.getName());
    }
}
