package io.qspace.internal.mqsc;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The channel commands, on a space that is open only for a tool and so runs no channel. */
class ChannelControlsTest {
    private final Console console = new Console();

    ChannelControlsTest() {
        assertThat(console.ok("""
                        DEFINE QLOCAL(B) USAGE(XMITQ)
                        DEFINE QREMOTE(FAR) RNAME(Q) RQMNAME(B) XMITQ(B)
                        DEFINE CHANNEL(TO.B) CHLTYPE(SDR) CONNAME('127.0.0.1(1)') XMITQ(B) BATCHSZ(10) DISCINT(0)
                        DEFINE CHANNEL(NO.QUEUE) CHLTYPE(SDR) CONNAME('127.0.0.1(1)') XMITQ(MISSING)
                        DEFINE CHANNEL(NO.ADDRESS) CHLTYPE(RQSTR)
                        DEFINE CHANNEL(SNA) CHLTYPE(RCVR) TRPTYPE(LU62)
                        DEFINE CHANNEL(APPS) CHLTYPE(SVRCONN)
                        START CHINIT
                        """)).doesNotContain("Warning");
    }

    @Test
    void theStatusShowsWhatWaits() {
        console.space.put("FAR", "m");

        assertThat(console.one("CHSTATUS(*) WHERE(XQMSGSA GT 0) ALL"))
                .containsEntry("CHANNEL", "TO.B")
                .containsEntry("STATUS", "INACTIVE")
                .containsEntry("XMITQ", "B")
                .containsEntry("INDOUBT", "NO")
                .containsEntry("XQMSGSA", "1");
        assertThat(console.ok("DISPLAY CHSTATUS(APPS)")).contains("AMQ8420I");
    }

    @Test
    void aStopLastsUntilAStartOrTheChannelsDeletion() {
        console.ok("START CHANNEL(TO.B)\nSTART CHANNEL(APPS)");
        assertThat(console.refused("DELETE CHANNEL(TO.B)")).contains("is started; stop it first");

        console.ok("STOP CHANNEL(TO.B) MODE(FORCE)");
        console.space.losePowerAndRestart();
        assertThat(console.one("CHSTATUS(TO.B)")).containsEntry("STATUS", "STOPPED");

        console.ok("DELETE CHANNEL(TO.B)\nDEFINE CHANNEL(TO.B) CHLTYPE(RCVR)");
        assertThat(console.one("CHSTATUS(TO.B)")).containsEntry("STATUS", "INACTIVE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            START CHANNEL(NO.QUEUE)                           | define QLOCAL(MISSING) USAGE(XMITQ)
            START CHANNEL(NO.ADDRESS)                         | give it a CONNAME
            START CHANNEL(SNA)                                | give it TRPTYPE(TCP)
            START CHANNEL(SYSTEM.DEF.SENDER)                  | is a template
            STOP CHANNEL(APPS)                                | serves clients
            STOP CHANNEL(TO.B) CONNAME('h')                   | give QMNAME instead
            PING CHANNEL(TO.B)                                | serve it first
            RESET CHANNEL(TO.B) SEQNUM(0)                     | SEQNUM takes a number from 1
            RESOLVE CHANNEL(TO.B)                             | needs ACTION
            RESOLVE CHANNEL(TO.B) ACTION(COMMIT)              | has no batch in doubt
            ALTER CHANNEL(TO.B) CHLTYPE(SDR) MSGEXIT('m(F)')  | cannot call a channel exit; remove MSGEXIT
            START CHINIT INITQ(OTHER)                         | reads only SYSTEM.CHANNEL.INITQ
            """)
    void whatCannotWorkFailsAndSaysWhatToDo(String command, String advice) {
        assertThat(console.refused(command)).contains(advice);
    }
}
