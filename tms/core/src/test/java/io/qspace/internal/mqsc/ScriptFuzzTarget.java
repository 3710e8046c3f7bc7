package io.qspace.internal.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;

/** Any bytes get answers and never an exception, and any text survives being quoted. */
public final class ScriptFuzzTarget {
    private ScriptFuzzTarget() {}

    public static void fuzzerTestOneInput(byte[] script) throws IOException {
        Transcript transcript = new Transcript(ScriptFuzzTarget::requirePrintable, true);
        Interpreter.verify(Interpreter.Lines.of(ScriptText.of(new ByteArrayInputStream(script))), transcript);

        String text = new String(script, UTF_8);
        ScriptText quoted = ScriptText.of("K(" + Quotes.write(text) + ") L('x')");
        Source source = new SourceReader(Interpreter.Lines.of(quoted)).next().orElseThrow();
        if (!Parser.parse(source.text()).get(0).clauses().get(0).value().text().equals(text)) {
            throw new AssertionError("Quoting changed " + text);
        }
    }

    private static void requirePrintable(String line) {
        if (line.chars().anyMatch(Character::isISOControl)) {
            throw new AssertionError("A control character was echoed in " + line);
        }
    }
}
