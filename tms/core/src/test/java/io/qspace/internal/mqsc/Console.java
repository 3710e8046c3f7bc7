package io.qspace.internal.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.internal.mqsc.Answer.Field;
import io.qspace.internal.mqsc.Result.Status;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A space, and scripts run on it. */
final class Console {
    final SimulatedSpace space = new SimulatedSpace();

    Report run(String script) {
        return run(ScriptText.of(script));
    }

    Report run(ScriptText script) {
        try (SpaceSession session = space.session()) {
            return Report.of(script, session);
        }
    }

    /** Runs a script that must succeed, and returns its transcript. */
    String ok(String script) {
        Report report = run(script);
        assertThat(report.exitCode()).as(report.text()).isZero();
        return report.text();
    }

    /** Runs a script that must fail and change nothing, and returns its transcript. */
    String refused(String script) {
        String before = dump();
        Report report = run(script);
        assertThat(report.exitCode()).as(report.text()).isEqualTo(Counts.SOME_FAILED);
        assertThat(dump()).isEqualTo(before);
        return report.text();
    }

    /** Returns the fields of each object that a DISPLAY shows. */
    List<Map<String, String>> display(String what) {
        List<Map<String, String>> objects = new ArrayList<>();
        try (SpaceSession session = space.session()) {
            Interpreter.run(Interpreter.Lines.of(ScriptText.of("DISPLAY " + what)), session, result -> {
                assertThat(result.status()).as(result.toString()).isNotEqualTo(Status.SYNTAX_ERROR);
                result.answers().stream()
                        .filter(answer -> !answer.fields().isEmpty())
                        .forEach(answer -> objects.add(answer.fields().stream()
                                .collect(toMap(Field::name, Field::value, (a, b) -> a, LinkedHashMap::new))));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return objects;
    }

    Map<String, String> one(String what) {
        List<Map<String, String>> objects = display(what);
        assertThat(objects).hasSize(1);
        return objects.get(0);
    }

    List<String> names(String what) {
        return display(what).stream()
                .map(fields -> fields.values().iterator().next())
                .toList();
    }

    String dump() {
        StringBuilder script = new StringBuilder();
        try (SpaceSession session = space.session()) {
            Dump.write(session, line -> script.append(line).append('\n'));
        }
        return script.toString();
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Console.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
