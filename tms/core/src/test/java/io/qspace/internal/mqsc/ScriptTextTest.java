package io.qspace.internal.mqsc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.internal.mqsc.ScriptText.Line;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTextTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsEachEncodingWithAnyMarkAndLineEnd(String charset) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            for (String end : List.of("\n", "\r\n", "\r")) {
                byte[] saved = (mark + "* очередь" + end + end + "end").getBytes(Charset.forName(charset));

                assertThat(linesOf(saved))
                        .containsExactly(
                                new Line(1, "* очередь", false, false),
                                new Line(2, "", false, false),
                                new Line(3, "end", false, false));
            }
        }
    }

    @Test
    void aLineInAnotherEncodingDoesNotSpoilTheNext() throws IOException {
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        saved.writeBytes("‘café’\n".getBytes(Charset.forName("windows-1252")));
        saved.writeBytes("\uFEFFкафе\n\u001A".getBytes(UTF_8));

        assertThat(linesOf(saved.toByteArray()))
                .extracting(Line::text, Line::guessed)
                .containsExactly(tuple("‘café’", true), tuple("кафе", false), tuple("", false));
    }

    @Test
    void keepsOnlyTheStartOfAnEndlessLine() throws IOException {
        String longest = "x".repeat(ScriptText.MAX_LINE_LENGTH);

        assertThat(linesOf((longest + "\n" + longest + "x\nend").getBytes(UTF_8)))
                .extracting(line -> line.text().length(), Line::cut)
                .containsExactly(tuple(longest.length(), false), tuple(longest.length(), true), tuple(3, false));
    }

    @Test
    @Timeout(60)
    void returnsALineWhileItsPipeIsStillOpen() throws IOException {
        try (PipedOutputStream typed = new PipedOutputStream()) {
            PipedInputStream in = new PipedInputStream(typed);
            typed.write("first\r".getBytes(UTF_8));

            assertThat(ScriptText.of(in).next().map(Line::text)).contains("first");
        }
    }

    private static List<Line> linesOf(byte[] saved) throws IOException {
        ScriptText text = ScriptText.of(new ByteArrayInputStream(saved));
        List<Line> lines = new ArrayList<>();
        for (Optional<Line> line = text.next(); line.isPresent(); line = text.next()) {
            lines.add(line.get());
        }
        return lines;
    }
}
