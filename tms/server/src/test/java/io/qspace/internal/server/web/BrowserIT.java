package io.qspace.internal.server.web;

import static io.qspace.internal.server.web.Site.soon;
import static io.qspace.testing.SimulatedSpace.xid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qspace.api.Envelope;
import io.qspace.api.QueueDefinition;
import io.qspace.testing.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** An operator's night in Chromium. The packaged program is attached to a space that this JVM owns. */
class BrowserIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>";
    private static final String DIALOG = "//dialog";

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path temp;

    private Browser browser;
    private Site bank;

    @Test
    void anOperatorFindsTheCauseAndMendsIt() throws Exception {
        try (Browser opened = new Browser(temp);
                Site owned = new Site(temp, "BANK");
                Site far = new Site(temp, "FAR");
                Jvm program =
                        Jvm.ofJar(temp, System.getProperty("qspace.jar"), "serve", owned.directory, "--http", 0)) {
            browser = opened;
            bank = owned;
            bank.mqsc("""
                    DEFINE QLOCAL(ORDERS) BOTHRESH(1) DESCR('%s')
                    DEFINE USER('ops') PASSWORD('secret') GROUPS('mqm')
                    """, MARKUP);
            browser.open(Client.of(program).server().toString());
            assertThat(program.output()).contains("Attached to");

            signIn();
            watchAndBrowse();
            pauseAndResume();
            replay();
            settle();
            seeChannelsAndCluster(far);
            assertThat(browser.errors()).isNotEmpty().allMatch(error -> error.contains("401 (Unauthorized)"));
            assertThatThrownBy(() -> browser.run("document.body.innerHTML = arguments[0]", MARKUP))
                    .hasMessageContaining("TrustedHTML");
            browser.click("Sign out");
            browser.awaitText(".signin", "Password");
            seeReplicas();
        }
    }

    private void signIn() throws IOException {
        browser.type("user", "ops");
        browser.type("password", "wrong");
        browser.click("Sign in");
        browser.awaitText(".note", "does not know this user name and password");
        photograph("sign-in");
        browser.type("password", "secret");
        browser.click("Sign in");
        browser.awaitText(".bar", "BANK", "ops");
    }

    private void watchAndBrowse() throws IOException {
        bank.put("ORDERS", Envelope.text(MARKUP).correlationId("order/1").property("note", MARKUP));
        bank.put("ORDERS", "second", "third");
        browser.awaitText("tr[data-key=ORDERS]", "No consumer", MARKUP);
        browser.awaitText("tr[data-key=ORDERS] .strong", "3");
        soon().until(() -> browser.run("return document.querySelector('.plot .arrived .line').getBBox().height")
                        .getAsDouble()
                > 0);
        photograph("queues");

        browser.click("Disk");
        browser.awaitText(".explanation", "ORDERS");
        browser.click("Find");
        browser.type("id", "order/1");
        browser.click("//form", "Find");
        browser.click("ORDERS");
        browser.awaitText(".explanation", "No consumer", "qspace ");
        browser.click("//tbody", "2");
        browser.awaitText(".details pre", MARKUP);
        browser.awaitText(".details dd", MARKUP);
        assertThat(browser.text("main")).doesNotContain("third");
        assertNoMarkupWasRead();
        photograph("queue");
    }

    private void pauseAndResume() {
        List<String> before = bank.audit();
        browser.click("Pause consumers");
        browser.click(DIALOG, "Cancel");
        browser.click("Pause consumers");
        assertThat(bank.audit()).isEqualTo(before);
        confirm("Pause", "Paused the consumers");
        browser.awaitText(".explanation", "Consumers paused", "qspace resume " + bank.directory + " ORDERS");

        browser.click("Resume consumers");
        confirm("Resume", "Resumed the consumers");
        assertThat(bank.mqsc("DISPLAY QLOCAL(ORDERS) PAUSED")).contains("PAUSED(NO)");
    }

    private void replay() throws IOException {
        bank.fail("ORDERS", MARKUP);
        bank.fail("ORDERS", "Account 17 is locked");
        bank.fail("ORDERS", "Account 4 is locked");
        browser.click("//nav", "Errors");
        browser.awaitText("tbody", MARKUP, "is locked");
        assertNoMarkupWasRead();

        browser.click("//tr[contains(., 'is locked')]", "Replay");
        browser.awaitText("dialog", "Replay 2 messages to ORDERS?");
        photograph("replay");
        confirm("Replay", "Replayed 2 messages");
        assertThat(bank.texts("ORDERS")).containsExactly("second", "third");
        assertThat(bank.texts(QueueDefinition.SPACE_ERROR_QUEUE)).containsExactly(MARKUP);
    }

    private void settle() throws XAException, IOException {
        bank.prepare(xid("kept"), "ORDERS", "kept");
        bank.prepare(xid("undone"), "ORDERS", "undone");
        browser.click("//nav", "Transactions");
        browser.awaitText("tbody", xid("kept").toString(), xid("undone").toString(), "ORDERS adds 1");
        photograph("transactions");

        browser.click("//tr[@data-key='" + xid("kept") + "']", "Commit");
        confirm("Commit", "Committed the branch");
        browser.awaitText("tbody", "Forced commit");
        browser.click("//tr[@data-key='" + xid("undone") + "']", "Roll back");
        confirm("Roll back", "Rolled back the branch");
        browser.awaitText("tbody", "Forced rollback");
        assertThat(bank.texts("ORDERS")).containsExactly("second", "third", "kept");
        browser.click("//tr[@data-key='" + xid("kept") + "']", "Forget");
        confirm("Forget", "Forgot the branch");
        assertThat(bank.session.xaRecover()).containsExactly(xid("undone"));
    }

    private void seeChannelsAndCluster(Site far) throws IOException {
        String there = far.listen();
        far.mqsc("""
                DEFINE CHANNEL(TO.FAR) CHLTYPE(RCVR)
                ALTER QMGR REPOS(RETAIL)
                DEFINE CHANNEL(RETAIL.FAR) CHLTYPE(CLUSRCVR) CLUSTER(RETAIL) CONNAME('%s')
                """, there);
        bank.mqsc("""
                DEFINE QLOCAL(OUT) USAGE(XMITQ)
                DEFINE QLOCAL(ASTRAY) USAGE(XMITQ)
                DEFINE CHANNEL(TO.FAR) CHLTYPE(SDR) XMITQ(OUT) CONNAME('%1$s')
                DEFINE CHANNEL(UNKNOWN.THERE) CHLTYPE(SDR) XMITQ(ASTRAY) CONNAME('%1$s')
                START CHANNEL(TO.FAR)
                START CHANNEL(UNKNOWN.THERE)
                DEFINE CHANNEL(RETAIL.BANK) CHLTYPE(CLUSRCVR) CLUSTER(RETAIL) CONNAME('%2$s') MCAUSER('ops')
                DEFINE CHANNEL(RETAIL.FAR) CHLTYPE(CLUSSDR) CLUSTER(RETAIL) CONNAME('%1$s')
                """, there, bank.listen());
        browser.click("//nav", "Network");
        browser.awaitText("[aria-label=Channels] .link.good", "TO.FAR · Running");
        browser.awaitText("[aria-label=Channels] .link.bad", "UNKNOWN.THERE · Retrying");
        browser.awaitText("[aria-label=Cluster] .box", "FAR", "Full repository");
        photograph("network");
    }

    private void seeReplicas() throws IOException {
        try (Trio trio = new Trio(temp)) {
            String leader = trio.awaitLeader();
            trio.stop(trio.otherThan(leader));
            browser.open(trio.at(leader).server() + "#/network");
            browser.awaitText("[aria-label=Replicas] .own", leader, "Leader");
            browser.awaitText("[aria-label=Replicas] .link.good", "Follower");
            browser.awaitText("[aria-label=Replicas] .link.bad", "Silent");
            photograph("replicas");
        }
    }

    private void confirm(String verb, String notice) {
        int entries = bank.audit().size();
        browser.click(DIALOG, verb);
        browser.awaitText("#notices", notice);
        assertThat(bank.audit()).hasSize(entries + 1).last().asString().startsWith("ops: ");
    }

    private void assertNoMarkupWasRead() {
        assertThat(browser.run("return document.querySelectorAll('main img, main script').length")
                        .getAsInt())
                .isZero();
    }

    private void photograph(String name) throws IOException {
        browser.photograph(Path.of("target", "screenshots", name + ".png"));
    }
}
