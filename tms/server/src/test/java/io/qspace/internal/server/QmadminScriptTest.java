package io.qspace.internal.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How scripts are read: prompts, quotes, encodings, and what an error does to the lines after it. */
class QmadminScriptTest {
    private static final String INLINE = """
            qspacecreate -n 100B BANK 62839 102 6 4 9 3 ERRORS 'y' 16
            qopen BANK
            qcreate ZÜRICH priority,time top,msgid 2 30 80% 0% "/bin/alert 'too full'"
            qcreate ERRORS fifo none 0 0 100% 0% ""
            """;

    private static final String PROMPTED = """
            echo
            qspacecreate -n 100B
            BANK
            62839
            102
            6
            4
            9
            3
            ERRORS
            y
            16
            qopen
            BANK
            qcreate
            ZÜRICH
            priority,time
            top,msgid
            2
            30
            80%
            0%
            /bin/alert 'too full'
            qcreate
            ERRORS







            q
            """;

    @TempDir
    Path home;

    private Shell shell;
    private Path device;

    @BeforeEach
    void logIn() {
        shell = new Shell(home);
        device = home.resolve("QUE");
        shell.export("QMCONFIG", device);
    }

    static Stream<Arguments> sameScripts() {
        String commented = "# Warteschlangen für Zürich, l'été\n" + INLINE;
        return Stream.of(
                saved("an answer on each line", PROMPTED),
                saved("CRLF", PROMPTED.replace("\n", "\r\n")),
                saved("CR", PROMPTED.replace("\n", "\r")),
                saved("a byte-order mark", "\uFEFF" + INLINE),
                argumentSet("UTF-16 from Windows", ("\uFEFF" + PROMPTED.replace("\n", "\r\n")).getBytes(UTF_16LE)),
                argumentSet("Latin-1", commented.getBytes(ISO_8859_1)),
                saved("tabs and indents", INLINE.replace(" 0", "\t0").replace("\n", " \n\t")),
                saved("indented answers", PROMPTED.replace("\n", "  \n  ")),
                saved("no-break spaces", INLINE.replace(" 30 ", "\u00A030\u00A0")),
                saved(
                        "other cases",
                        INLINE.replace("qcreate", "QCreate")
                                .replace("priority,time", "PRIORITY,Time")
                                .replace("'y'", "Y")),
                saved("abbreviations", INLINE.replace("qspacecreate", "qspc").replace("qcreate", "qcr")),
                saved(
                        "typographic quotes and dashes",
                        INLINE.replace("\"/bin", "“/bin")
                                .replace("'\"", "'”")
                                .replace("\"\"", "“”")
                                .replace("'y'", "‘y’")
                                .replace("-n", "–n")),
                saved("no final newline", INLINE.strip()),
                saved("empty lines between commands", INLINE.replace("\n", "\n\n")),
                saved("comments after commands", INLINE.replace("\n", " # it's done\n")),
                saved(
                        "comments between answers",
                        PROMPTED.replace("\n30\n", "\n# delay\n30\n").replace("\n/bin", "\n# then run\n/bin")),
                saved("empty lines before required answers", PROMPTED.replace("\n62839\n", "\n\n62839\n")),
                saved("quoted answers", PROMPTED.replace("\ny\n", "\n'y'\n").replace("\n\nq\n", "\n\"\"\nq\n")),
                saved("some arguments inline", PROMPTED.replace("qcreate\nZÜRICH\n", "qcreate ZÜRICH ")),
                saved("a dash for no command", INLINE.replace("\"\"", "-")),
                saved("single quotes for no command", INLINE.replace("\"\"", "''")),
                saved("no command at the end", INLINE.replace(" \"\"", "")),
                saved("no command before quit", INLINE.replace(" \"\"", "\nquit")),
                saved("an attached option value", INLINE.replace("-n 100B", "-n409600b")));
    }

    private static Arguments saved(String how, String script) {
        return argumentSet(how, (Object) script.getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("sameScripts")
    void aScriptMeansTheSameHoweverItIsSaved(byte[] script) {
        shell.pipe(script, "qmadmin").expect(0);

        Map<String, Map<String, String>> made = definitions();
        assertThat(made).containsOnlyKeys("", "ZÜRICH", "ERRORS");
        assertThat(made.get(""))
                .containsAllEntriesOf(Map.of(
                        "DEADQ",
                        "ERRORS",
                        "PAGES",
                        "100",
                        "TUXIPCKEY",
                        "62839",
                        "TUXQUEUES",
                        "6",
                        "TUXTRANS",
                        "4",
                        "TUXPROCS",
                        "9",
                        "TUXMSGS",
                        "3",
                        "TUXINIT",
                        "YES",
                        "TUXNPPAGES",
                        "100"));
        assertThat(made.get("ZÜRICH"))
                .containsAllEntriesOf(Map.of(
                        "SORTBY",
                        "PRIORITY,TIME",
                        "OUTORDER",
                        "TOP,MSGID",
                        "BOTHRESH",
                        "3",
                        "RETRYDLY",
                        "30000",
                        "THRHIGH",
                        "80%",
                        "THRLOW",
                        "0%",
                        "THRCMD",
                        "/bin/alert 'too full'"));
        assertThat(made.get("ERRORS"))
                .containsAllEntriesOf(Map.of(
                        "MSGDLVSQ",
                        "FIFO",
                        "SORTBY",
                        "",
                        "OUTORDER",
                        "",
                        "BOTHRESH",
                        "1",
                        "RETRYDLY",
                        "0",
                        "THRHIGH",
                        "100%",
                        "THRCMD",
                        "",
                        "DEFPSIST",
                        "YES",
                        "MAXDEPTH",
                        "999999999"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            qcraete Q                                       | 1  | 'qcraete' is no command
            !touch pwned                                    | 1  | no shell escape
            qcreate Q/* fifo none 0 0 100% 0% ""            | 9  | U+002A
            qcreate Q fifo,time none 0 0 100% 0% ""         | 11 | The order cannot be 'fifo,time'
            qcreate Q time,time none 0 0 100% 0% ""         | 11 | The order cannot be
            qcreate Q fifo bottom 0 0 100% 0% ""            | 16 | none, top, msgid
            qcreate Q fifo none -1 0 100% 0% ""             | 21 | The number of retries
            qcreate Q fifo none 0 0 101% 0% ""              | 25 | at most 100%
            qcreate Q fifo none 0 0 80 0 ""                 | 25 | a unit
            qcreate Q fifo none 0 0 80% 5m ""               | 29 | the unit of the high one
            qcreate Q fifo none 0 0 5m 6 ""                 | 28 | no higher
            qcreate Q fifo none 0 0 5m 0 "tmboot -s         | 30 | never closed
            qcreate Q fifo none 0 0 5m 0 tmboot now         | 37 | one argument too many
            qcreate -t PQ Q fifo none 0 0 5m 0 ""           | 9  | no option -t
            qcreate -n 5m,0,x Q fifo none 0 0 5m 0 ""       | 12 | limits in b, B or %
            qcreate -e soon Q fifo none 0 0 5m 0 ""         | 12 | seconds
            qcreate Q fifo                                  | 15 | line 3 is another command
            qcreate ERRORS lifo none 0 0 5m 0 ""            | 9  | exists already
            qchange NOPE none 0 0 5m 0 ""                   | 9  | has no queue NOPE
            qdestroy ERRORS                                 | 16 | confirmation
            qspacecreate ../OUT 40000 8 1 1 1 1 E n 16      | 14 | name cannot be
            qspacecreate BANK 40000 8 1 1 1 1 E n 16        | 14 | exists already
            qspacechange BANK 40000 1 1 1 E maybe 16        | 33 | y or n
            qscan -t 380101                                 | 10 | 00 to 37
            qscan -t 250230                                 | 10 | that exist
            qscan -p 9-1                                    | 10 | lower end first
            qscan -i a\\z                                   | 10 | hexadecimal
            qscan -p                                        | 7  | has no value
            qlist                                           | 1  | run qset first
            qcommit -y 0                                    | 12 | listed no transaction
            help me                                         | 6  | is no command
            """)
    void anErrorNamesItsPlaceAndCauseChangesNothingAndTheScriptGoesOn(String line, int column, String cause) {
        shell.pipe(INLINE, "qmadmin").expect(0);
        Map<String, Map<String, String>> before = definitions();

        Shell.Result result = shell.pipe("qopen BANK\n" + line + "\nqinfo ERRORS\n", "qmadmin");

        assertThat(result.expect(1)).contains("Queue ERRORS: 0 messages");
        assertThat(result.errors()).contains("line 2, column " + column + ": ", cause, "1 command failed");
        assertThat(definitions()).isEqualTo(before);
        assertThat(home.toFile().list()).containsExactly("QUE");
        assertThat(device.toFile().list()).containsExactly("BANK");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "qopen BANK\nqcreate\nq\nsorted",
                "qopen BANK\nqcreate -d maybe\nq\nfifo",
                "qclose\nqcreate\nq\nfifo",
                "qopen BANK\nqcreate\nERRORS\nfifo"
            })
    void theRemainingAnswersOfAFailedCommandDoNotRun(String start) {
        shell.pipe(INLINE, "qmadmin").expect(0);

        Shell.Result result = shell.pipe(start + "\nnone\n\n30\n80%\n0%\nqdestroy -y ERRORS\nverbose\n", "qmadmin");

        assertThat(result.expect(1).strip()).isEqualTo("Verbose is now on");
        assertThat(result.errors()).contains("1 command failed");
        assertThat(definitions()).containsOnlyKeys("", "ZÜRICH", "ERRORS");
    }

    @Test
    void aScriptThatIsCutShortCreatesNothing() {
        Shell.Result result = shell.pipe(PROMPTED.substring(0, PROMPTED.indexOf("ERRORS")), "qmadmin");

        result.expect(1);
        assertThat(result.errors())
                .contains("line 2, column 21: qspacecreate has no answer for errorq, and the input ends");
        assertThat(device).doesNotExist();
    }

    @Test
    void anEmptyLineRepeatsACommandThatChangesNothing() {
        shell.pipe(INLINE, "qmadmin").expect(0);

        String output = shell.pipe("\nqopen BANK\nqinfo ERRORS\n\n\n# no more\n\nqaddext BANK 8\n\n", "qmadmin")
                .expect(0);

        assertThat(output.lines())
                .hasSize(4)
                .filteredOn(line -> line.startsWith("Queue ERRORS"))
                .hasSize(3);
        assertThat(definitions().get("")).containsEntry("PAGES", "108");
    }

    @Test
    void aLineBeyondTheLimitIsRefusedWhole() {
        Shell.Result result =
                shell.pipe("#" + "x".repeat(9000) + "\necho on" + " ".repeat(3_000_000) + "x\nverbose\n", "qmadmin");

        assertThat(result.expect(1).strip()).isEqualTo("Verbose is now on");
        assertThat(result.errors()).contains("line 2, column 4097: The line is longer than 4096", "1 command failed");
    }

    @Test
    void aCommandWrittenForAShellGetsAWarning() {
        Shell.Result result = shell.pipe(
                INLINE + "qchange -n 10B,0,\"page \\\"ops\\\"\" ERRORS none 0 0 5m 0 \"echo full >> log\"", "qmadmin");

        result.expect(0);
        assertThat(result.errors().lines()).singleElement().asString().contains("line 5, column 54: warning: no shell");
        assertThat(definitions().get("ERRORS"))
                .containsEntry("NPTHRCMD", "page \"ops\"")
                .containsEntry("NPTHRLOW", "0B");
    }

    @Test
    void echoShowsPromptsAndAnswersAndQuitEndsTheScript() {
        assertThat(shell.pipe("e\nipcrm\nBANK\nquit\nnonsense\n", "qmadmin")
                        .expect(0)
                        .lines())
                .containsExactly(
                        "Echo is now on",
                        "> ipcrm",
                        "Queue space name: BANK",
                        "Queue space BANK has no IPC resources to remove",
                        "> quit");
    }

    @Test
    void helpGivesSyntaxAndForOneCommandItsPurpose() {
        assertThat(shell.pipe("help", "qmadmin").expect(0).lines())
                .hasSize(35)
                .contains("qdestroy (qds) [-p] [-f] [-y] queue");
        assertThat(shell.pipe("h QCQ", "qmadmin").expect(0))
                .contains("qchangequeue (qcq) [-y] newqueue", "Moves the chosen");
    }

    @Test
    void theDeviceMustBeNamedAndBeADirectoryOfSpaces() throws IOException {
        shell.pipe(INLINE, "qmadmin").expect(0);
        Path file = Files.writeString(home.resolve("tuxedo-device"), "old");

        assertThat(shell.pipe(INLINE, "qmadmin", file).errors()).contains("it is a file");
        assertThat(shell.pipe(INLINE, "qmadmin", device.resolve("BANK")).errors())
                .contains("name the directory above it");
        shell.export("QMCONFIG", "");
        shell.pipe(INLINE, "qmadmin").expect(2);
    }

    private Map<String, Map<String, String>> definitions() {
        try (Owner owner = new Owner(device.resolve("BANK"))) {
            return owner.definitions();
        }
    }
}
