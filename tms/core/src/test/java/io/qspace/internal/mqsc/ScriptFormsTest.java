package io.qspace.internal.mqsc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts as people save them, and as they get them wrong. */
class ScriptFormsTest {
    private static final String CLEAN = """
            DEFINE QLOCAL(ORDERS) DESCR('To Other Repository') MAXDEPTH(77) TRIGGER
            DEFINE NAMELIST('Both') NAMES(ORDERS,'lower')
            """;

    private final Console console = new Console();

    static Stream<String> sameAsClean() {
        return Stream.of(
                CLEAN.replace("\n", "\r\n"),
                CLEAN.strip(),
                CLEAN.replace(") ", ")\t").replace("\n", "\t;\t\n"),
                CLEAN.replace(") ", "),").replace("(", " ( "),
                CLEAN.replace(") ", ")"),
                CLEAN.replace(") ", ")\u00A0"),
                CLEAN.replace("DEFINE QLOCAL(ORDERS)", "def ql(orders)")
                        .replace("NAMELIST", "nl")
                        .replace("MAXDEPTH", "maxDepth"),
                CLEAN.replaceAll("'([^']*)'", "‘$1’"),
                CLEAN.replaceAll("'([^']*)'", "’$1’"),
                CLEAN.replaceAll("'([^']*)'", "'$1’").replace("’) NAMES", "') NAMES"),
                CLEAN.replaceAll("'([^']*)'", "“$1”"),
                CLEAN.replace(") ", ") +  \n* коммента́рий, it's +\n\n      "),
                CLEAN.replace("MAXDEPTH", "MAX+\n   DEPTH").replace("To Other", "To +\n    Oth+\n er"),
                CLEAN.replace("To Other", "To-\n Other"),
                CLEAN.replace("TRIGGER\n", "TRIGGER; ") + ";  * done",
                CLEAN.replace("TRIGGER\n", "TRIGGER +\n;\n"),
                CLEAN + "end\nDELETE QLOCAL(ORDERS)");
    }

    @ParameterizedTest
    @MethodSource
    void sameAsClean(String script) {
        console.ok(script);

        assertThat(console.dump()).isEqualTo(dumpOfClean());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "windows-1251", "windows-1252", "Shift_JIS"})
    void theEncodingOfCommentsMakesNoDifference(String charset) throws IOException {
        byte[] saved = ("* очередь café 表\r\n" + CLEAN).getBytes(Charset.forName(charset));

        assertThat(console.run(ScriptText.of(new ByteArrayInputStream(saved))).text())
                .doesNotContain("Warning");
        assertThat(console.dump()).isEqualTo(dumpOfClean());
    }

    @Test
    void saysWhenAValueRestsOnAGuessedEncoding() throws IOException {
        byte[] saved = "DEF QL(A) DESCR(‘plain’)\nDEF QL(B) DESCR('café')".getBytes(Charset.forName("windows-1252"));

        assertThat(console.run(ScriptText.of(new ByteArrayInputStream(saved))).text())
                .containsOnlyOnce("Warning")
                .contains("Warning: Line 2 is not UTF-8");
        assertThat(console.one("QL(B)")).containsEntry("DESCR", "café");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'it''s; (so) + *'       | it's; (so) + *
            'Bob’s (the ‘boss’)'    | Bob’s (the ‘boss’)
            ‘Bob’s and the boys’ q’ | Bob’s and the boys’ q
            ‘it’’s’                 | it's
            "say 'hi'"              | say 'hi'
            a/b(1414)               | A/B(1414)
            U&'a\\005Cb\\0041'      | a\\bA
            ' '                     | ``
            ''                      | ``
            ‘’                      | ``
            """)
    void textStaysText(String written, String meant) {
        console.ok("DEFINE QLOCAL(A) DESCR(" + written + ")");

        assertThat(console.one("QL(A)")).containsEntry("DESCR", meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DEF QL(A) MAXDEPT(5)                 | 11 | did you mean MAXDEPTH?
            DEF QL(A) MAXDEPTH(many)             | 20 | give a number from 0 to 999999999
            DEF QL(A) DEFPRTY(10)                | 19 | from 0 to 9
            DEF QL(A) MONQ(LOUD)                 | 16 | one of QMGR, OFF
            DEF QL(A) DESCR('a') DESCR('b')      | 22 | given twice
            DEF QA(A) TARGET(B) TARGQ(B)         | 21 | given twice
            DEF QL(A) SHARE NOSHARE              | 17 | both given
            DEF QL(A) TRIGGER(YES)               | 11 | takes no value
            DEF QL(A) MAXDEPTH                   | 11 | needs a value
            DEF QL(A) CURDEPTH(3)                | 11 | no parameter
            DEF QL(A) DESCR(two words)           | 21 | takes one value
            DEF QL(A) DESCR('open)               | 17 | never closed
            DEF QL(A) DESCR('it's')              | 20 | write a quote twice
            DEF QL(A) DESCR(B')                  | 18 | quote is inside
            DEF QL(A) DESCR('a'                  | 16 | never closed
            DEF QL(A) DESCR(((((((((a))))))))))  | 24 | deeper than 8
            DEF QL(A) + DESCR('a')               | 11 | last character of a line
            DEF QL(A-B)                          | 8  | has '-' in it
            DEF QL(${NAME})                      | 8  | has '$' in it
            DEF QL                               | 5  | needs a name
            DEF CHL(A)                           | 5  | needs CHLTYPE
            DEF TOPIC(A)                         | 5  | needs TOPICSTR
            DEF QLOCLA(A)                        | 5  | did you mean QLOCAL?
            DEFI QL(A)                           | 1  | is no command
            DEL QL(A)                            | 1  | is no command
            DEFINE                               | 1  | needs an object
            ` * old; DEF QL(A)`                  | 2  | * in column 1
            DEF QL(A); oops                      | 12 | is no command
            DIS QL(*) WHERE(CURDEPTH GT)         | 11 | WHERE takes
            DIS QL(*) WHERE(CURDEPTH IS 1)       | 26 | one of LT, GT
            DIS QL(*) WHERE(CURDEPTH GT X)       | 29 | is a number
            """)
    void anErrorNamesItsPlaceAndChangesNothing(String command, int column, String cause) {
        assertThat(console.refused("* first\n" + command + "\nDISPLAY QMGR DEADQ"))
                .contains("AMQ8405I", "Line 2, column " + column + ": ", cause, "AMQ8408I")
                .endsWith(
                        "2 MQSC commands read.\nOne command has a syntax error.\nAll valid MQSC commands were processed.\n");
    }

    @Test
    void anErrorInAContinuationIsFoundOnItsOwnLine() {
        assertThat(console.refused("DEFINE QLOCAL(A) +\n* why\n\tDESCR('😀') GET(MAYBE) +\n REPLACE"))
                .contains("Line 3, column 17: GET");
    }

    @Test
    void halfACommandIsNotRun() {
        assertThat(console.refused("DEFINE QLOCAL(A) REPLACE +\n* the rest was lost\n"))
                .contains("ends inside a continued command");
    }

    @Test
    void namesFollowMqsLengths() {
        console.ok("DEF QL(%s)\nDEF CHL(%s) CHLTYPE(RCVR)".formatted("Q".repeat(48), "C".repeat(20)));

        assertThat(console.refused("DEF QL(%s)".formatted("Q".repeat(49)))).contains("use at most 48");
        assertThat(console.refused("DEF CHL(%s) CHLTYPE(RCVR)".formatted("C".repeat(21))))
                .contains("use at most 20");
    }

    @Test
    void aCommandIsRefusedAsSoonAsItIsTooLongAndItsRestIsSkipped() throws IOException {
        int lines = SourceReader.MAX_COMMAND_LENGTH / 10 * 3;
        ScriptText script = ScriptText.of("DEF QL(A) +\n" + "TRIGGER +\n".repeat(lines) + "DEF QL(B)\nDEF QL(C)");
        AtomicInteger read = new AtomicInteger();
        List<String> seen = new ArrayList<>();

        Counts counts = Interpreter.verify(
                continued -> {
                    read.incrementAndGet();
                    return script.next();
                },
                result -> seen.add((read.get() < lines / 2 ? "early " : "late ")
                        + result.problem().orElse("fine")));

        assertThat(seen)
                .containsExactly(
                        "early Line 1, column 1: the command is longer than 500000 characters; shorten it",
                        "late fine");
        assertThat(counts).isEqualTo(new Counts(2, 1, 0, false));
    }

    @Test
    void anEndlessLineIsOneError() {
        assertThat(console.refused("DEF QL(A) DESCR" + "(".repeat(3_000_000) + "\nDIS QMGR DEADQ"))
                .contains("longer than", "AMQ8408I")
                .hasSizeLessThan(1000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "('hunter2')",
                " ( hunter2 )",
                "('hun+\n ter2')",
                "(‘hunter2’)",
                "('hunter2)",
                "('a'hunter2')",
                "('a') ,PASSWORD(hunter2)",
                "(a) hunter2)"
            })
    void aPasswordIsNeverEchoed(String value) {
        String output = console.run("DEF CHL(C) CHLTYPE(SDR) Password" + value + "\nDIS CHL(C)")
                .text();

        assertThat(output + console.dump()).doesNotContainIgnoringCase("ter2").doesNotContainIgnoringCase("hun+");
    }

    private static String dumpOfClean() {
        Console clean = new Console();
        clean.ok(CLEAN);
        assertThat(clean.one("QL(ORDERS)")).containsEntry("DESCR", "To Other Repository");
        return clean.dump();
    }
}
