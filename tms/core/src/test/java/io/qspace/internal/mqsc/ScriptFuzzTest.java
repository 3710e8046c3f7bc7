package io.qspace.internal.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.testing.Fuzzer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptFuzzTest {
    @TempDir
    Path directory;

    @Test
    void noScriptBreaksTheInterpreter() throws Exception {
        String script = Console.resource("configuration.mqsc")
                + "DIS Q(*) WHERE(CURDEPTH GT 0) TYPE(QL); def ql(a) descr(‘b’)\nend";
        List<byte[]> samples = Arrays.stream(script.split("(?m)^(?=[A-Z])", -1))
                .map(command -> command.getBytes(UTF_8))
                .toList();

        String output =
                Fuzzer.runBriefly(directory, ScriptFuzzTarget.class, "io.qspace.internal.mqsc.**", samples, 200, 5_000);

        assertThat(output).contains("Instrumented " + Parser.class.getName());
    }
}
