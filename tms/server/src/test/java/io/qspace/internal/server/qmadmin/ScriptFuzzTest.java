package io.qspace.internal.server.qmadmin;

import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.ChildJvm;
import java.nio.file.Files;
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
        Path corpus = Files.createDirectory(directory.resolve("corpus"));
        for (int i = 0; i < SAMPLES.size(); i++) {
            Files.writeString(corpus.resolve("sample" + i), SAMPLES.get(i));
        }
        long runs = Long.getLong("fuzz.runs", 3_000);

        String output = ChildJvm.run(
                directory,
                "-XX:TieredStopAtLevel=1",
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + ScriptFuzzTarget.class.getName(),
                "--instrumentation_includes=io.qspace.internal.server.**",
                // Patterns are constants here, and watching them for injection takes most of the time.
                "--disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection:com.code_intelligence.jazzer.sanitizers.RegexRoadblocks",
                "-seed=" + Long.getLong("fuzz.seed", 1),
                "-runs=" + runs,
                "-max_len=512",
                corpus.toString());

        assertThat(output).contains("Instrumented " + Interview.class.getName(), "Done " + runs + " runs");
    }
}
