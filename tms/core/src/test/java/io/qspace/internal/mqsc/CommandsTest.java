package io.qspace.internal.mqsc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import java.io.IOException;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    private final Console console = new Console();

    @Test
    void theTranscriptIsRunmqscs() {
        Report report = console.run("""
                * Orders
                DEFINE QLOCAL(A) +
                  DESCR('Orders from the web, which wait for stock')
                DEFINE QLOCAL(A)
                ALTER QLOCAL(A) NOSHARE MONQ(HIGH) DISTL(NO)
                DISPLAY QLOCAL(A) SHARE DESCR CURDEPTH BOQNAME
                DELETE QLOCAL(A) PRUGE
                END
                """);

        assertThat(report.text().replaceFirst("(Line 4, column 1: ).*", "$1..."))
                .isEqualTo("""
                       : * Orders
                     1 : DEFINE QLOCAL(A) +
                       :   DESCR('Orders from the web, which wait for stock')
                AMQ8006I: QSpace queue created.
                     2 : DEFINE QLOCAL(A)
                AMQ8150E: QSpace object already exists.
                Line 4, column 1: ...
                     3 : ALTER QLOCAL(A) NOSHARE MONQ(HIGH) DISTL(NO)
                AMQ8008I: QSpace queue changed.
                Warning: MONQ is kept, and has no effect.
                     4 : DISPLAY QLOCAL(A) SHARE DESCR CURDEPTH BOQNAME
                AMQ8409I: Display Queue details.
                   QUEUE(A)                                TYPE(QLOCAL)
                   BOQNAME( )                              CURDEPTH(0)
                   DESCR(Orders from the web, which wait for stock)
                   NOSHARE
                     5 : DELETE QLOCAL(A) PRUGE
                AMQ8405I: Syntax error detected at or near end of command segment below:-
                DELETE QLOCAL(A) PRUGE
                Line 7, column 18: PRUGE is no parameter of this command; did you mean PURGE?
                     6 : END
                5 MQSC commands read.
                One command has a syntax error.
                One valid MQSC command could not be processed.
                """);
        assertThat(report.exitCode()).isEqualTo(10);
    }

    @Test
    void omittedAttributesComeFromLikeOrTheDefaultObject() {
        console.ok("""
                DEFINE QLOCAL(PLAIN) MAXDEPTH(7)
                ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) DEFPSIST(YES)
                DEFINE QLOCAL(LATER)
                DEFINE QLOCAL(COPY) LIKE(PLAIN) DEFPRTY(3)
                """);

        assertThat(console.one("QL(LATER)")).containsEntry("DEFPSIST", "YES").containsEntry("MAXDEPTH", "5000");
        assertThat(console.one("QL(COPY)"))
                .containsEntry("DEFPSIST", "NO")
                .containsEntry("MAXDEPTH", "7")
                .containsEntry("DEFPRTY", "3");
        assertThat(console.refused("DEFINE QLOCAL(B) LIKE(MISSING)")).contains("AMQ8147E");
    }

    @Test
    void replaceResetsAndKeepsMessagesWhereAlterTouchesOnlyWhatIsNamed() {
        console.ok("DEFINE QLOCAL(A) MAXDEPTH(7) DESCR('old')\nALTER QLOCAL(A) DESCR('new')");
        console.space.put("A", "kept");
        assertThat(console.one("QL(A)")).containsEntry("MAXDEPTH", "7").containsEntry("DESCR", "new");

        console.ok("DEFINE QLOCAL(A) REPLACE");

        assertThat(console.one("QL(A)")).containsEntry("MAXDEPTH", "5000").containsEntry("DESCR", "");
        assertThat(console.space.available("A")).containsExactly("kept");
        assertThat(console.refused("DEFINE QALIAS(A) REPLACE")).contains("AMQ8151E");
    }

    @Test
    void messagesGoOnlyWhenAskedForAndWhenNobodyReads() {
        console.ok("DEFINE QLOCAL(A)");
        console.space.put("A", "one");
        assertThat(console.refused("DELETE QLOCAL(A)")).contains("AMQ8143E");
        try (SpaceSession consumer = console.space.session()) {
            consumer.openReader("A", Match.any());
            assertThat(console.refused("CLEAR QLOCAL(A)")).contains("AMQ8148E");
            assertThat(console.refused("DELETE QLOCAL(A) PURGE")).contains("AMQ8148E");
        }

        assertThat(console.ok("CLEAR QLOCAL(A)")).contains("AMQ8022I");
        assertThat(console.space.depth("A")).isZero();
        console.space.put("A", "two");
        assertThat(console.ok("DELETE QLOCAL(A) PURGE\nDELETE QLOCAL(A) IGNSTATE(YES)"))
                .contains("AMQ8007I");
        assertThat(console.refused("DELETE QLOCAL(A)")).contains("AMQ8147E");
    }

    @Test
    void forceOverridesOpenHandles() {
        console.ok("DEFINE QLOCAL(A)");
        try (SpaceSession one = console.space.session();
                SpaceSession other = console.space.session()) {
            one.openReader("A", Match.any());
            other.openReader("A", Match.any());

            console.refused("ALTER QLOCAL(A) NOSHARE");
            console.ok("ALTER QLOCAL(A) NOSHARE FORCE");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Q(APP*)                                     | APP.A APP.ALIAS APP.B APP.C
            Q(APP*) TYPE(QALIAS)                        | APP.ALIAS
            Q(APP*) TYPE(QL)                            | APP.A APP.B APP.C
            QA(APP*)                                    | APP.ALIAS
            QL(APP.ALIAS)                               | ``
            QL('app*')                                  | ``
            Q(*) CLUSTER(EAST)                          | APP.C
            Q(APP*) WHERE(CURDEPTH GT 0)                | APP.B
            Q(APP*) WHERE(MAXDEPTH LT 100)              | APP.A
            Q(APP*) WHERE(MAXDEPTH LE 100)              | APP.A APP.B
            Q(APP*) WHERE(MAXDEPTH GE 100)              | APP.B APP.C
            Q(APP*) WHERE(MAXDEPTH NE 100)              | APP.A APP.C
            Q(APP*) WHERE(TRIGGER EQ YES)               | APP.A
            Q(APP*) WHERE(DESCR EQ ' ')                 | APP.ALIAS APP.B APP.C
            Q(APP*) WHERE(DESCR LK 'Pay*')              | APP.A
            QL(APP*) WHERE(DESCR NL 'Pay*')             | APP.B APP.C
            Q(APP*) WHERE(TARGQ EQ APP.A)               | APP.ALIAS
            QS(APP*) WHERE(CURDEPTH EQ 1)               | APP.B
            QS(APP*) WHERE(UNCOM EQ YES)                | APP.C
            QS(APP*) WHERE(UNCOM EQ NO)                 | APP.A APP.B
            NL(N*) WHERE(NAMES CT APP.B)                | N2
            NL(N*) WHERE(NAMES EX APP.B)                | N1
            NL(N*) WHERE(NAMES CTG X*)                  | N1
            NL(N*) WHERE(NAMES EXG X*)                  | N2
            CHL(C*) CHLTYPE(CLNTCONN)                   | C
            CHL(C*)                                     | C C
            """)
    void displaySelects(String what, String names) {
        console.ok("""
                DEF QL(APP.A) MAXDEPTH(9) TRIGGER DESCR('Payments')
                DEF QL(APP.B) MAXDEPTH(100)
                DEF QL(APP.C) CLUSTER(EAST)
                DEF QA(APP.ALIAS) TARGQ(APP.A)
                DEF NL(N1) NAMES(APP.A, X.1)
                DEF NL(N2) NAMES(APP.A APP.B)
                DEF CHL(C) CHLTYPE(SVRCONN)
                DEF CHL(C) CHLTYPE(CLNTCONN) CONNAME('h(1414)')
                """);
        console.space.put("APP.B", "waiting");
        try (SpaceSession sender = console.space.session()) {
            sender.begin();
            sender.put("APP.C", Envelope.text("uncommitted"), Scope.LOCAL);

            assertThat(String.join(" ", console.names(what))).isEqualTo(names);
        }
    }

    @Test
    void displayShowsWhatIsAskedFor() {
        console.ok("DEF QL(A)\nDEF CHL(C) CHLTYPE(SVRCONN)");

        assertThat(console.one("QL(A*)")).containsOnlyKeys("QUEUE", "TYPE");
        assertThat(console.one("QL(A*) ALL"))
                .isEqualTo(console.one("QL(A)"))
                .containsKeys("MAXDEPTH", "IPPROCS", "USAGE", "SORTBY");
        assertThat(console.one("QL(A*) WHERE(DEFPRTY EQ 0) ALTDATE"))
                .containsOnlyKeys("QUEUE", "TYPE", "DEFPRTY", "ALTDATE");
        assertThat(console.one("QSTATUS(A)"))
                .containsEntry("TYPE", "QUEUE")
                .containsEntry("UNCOM", "NO")
                .containsEntry("CURDEPTH", "0");
        assertThat(console.one("QMGR"))
                .containsEntry("QMNAME", console.space.engine().identity().name())
                .containsEntry("MAXMSGL", "4194304");
        assertThat(console.one("CHL(C)"))
                .containsEntry("DISCINT", "0")
                .containsEntry("SHARECNV", "10")
                .doesNotContainKey("XMITQ");
        assertThat(console.refused("DISPLAY QLOCAL(B*)")).contains("AMQ8147E: QSpace object B* not found.");
    }

    @Test
    void aSubscriptionFeedsItsQueue() {
        console.ok("""
                DEFINE TOPIC(PRICES) TOPICSTR('prices')
                DEFINE QLOCAL(FRUIT)
                DEFINE SUB('fruit lover') TOPICOBJ(PRICES) TOPICSTR('fruit/#') DEST(FRUIT)
                DEFINE SUB(MINE) TOPICSTR('prices/+/pear') DESTCLAS(MANAGED)
                DEFINE QALIAS(ANNOUNCE) TARGTYPE(TOPIC) TARGET(PRICES)
                """);
        String managed = Objects.requireNonNull(console.one("SUB(MINE)").get("DEST"));

        console.space.put("topic://prices/fruit/pear", "3");
        console.space.put("topic://prices/fish", "8");

        assertThat(console.space.available("FRUIT")).containsExactly("3");
        assertThat(console.space.available(managed)).containsExactly("3");
        console.ok("DELETE SUB(MINE)\nDELETE SUB('fruit lover')");
        assertThat(console.display("QL('" + managed + "')")).isEmpty();
        assertThat(console.space.available("FRUIT")).containsExactly("3");
    }

    @Test
    void aSubscriptionInAnotherSpaceIsKeptAndNeverFedLocally() {
        console.ok("DEFINE QLOCAL(NEWS)\nDEFINE SUB(HERE) TOPICSTR('here') DEST(NEWS) DESTQMGR(TEST)");

        console.ok("DEFINE SUB(THERE) TOPICSTR('there') DEST(NEWS) DESTQMGR(BRANCH)");
        assertThatThrownBy(() -> console.space.put("topic://there", "lost")).hasMessageContaining("BRANCH");
        console.space.put("topic://here", "kept");
        assertThat(console.space.available("NEWS")).containsExactly("kept");
    }

    @Test
    void aScriptStopsWhenItsSpaceDoes() throws IOException {
        SpaceSession session = console.space.session();

        Counts counts = Interpreter.run(
                Interpreter.Lines.of(ScriptText.of("DEF QL(A)\nDEF QL(B)\nDEF QL(C)")),
                session,
                any -> session.close());

        assertThat(counts).isEqualTo(new Counts(2, 0, 1, true));
        assertThat(counts.exitCode()).isEqualTo(20);
    }
}
