package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.xid;
import static javax.transaction.xa.XAResource.TMNOFLAGS;
import static javax.transaction.xa.XAResource.TMSUCCESS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ConsumerCommand;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Explanation;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.transaction.xa.XAException;
import org.junit.jupiter.api.Test;

/** Each reason for which a message can wait, for a queue and for the message alone. */
class ExplainTest {
    private final SimulatedSpace space = new SimulatedSpace("Q");
    private final SpaceSession app = space.session();

    @Test
    void anEmptyQueueHasNothingToExplain() {
        assertThat(explain("Q"))
                .isEqualTo(new Explanation("Queue Q holds 0 messages, and has 0 consumers.", List.of()));
        assertRefused(Reason.UNKNOWN_QUEUE, () -> explain("NONE"));
    }

    @Test
    void noConsumer() {
        MessageId id = space.put("Q", "a").id();
        space.put("Q", "b");
        app.openBrowser("Q", Match.any());

        assertThat(only(Cause.NO_CONSUMER, explain("Q")).text())
                .startsWith("2 messages are ready, but the queue has no consumer");
        assertThat(only(Cause.NO_CONSUMER, explain("Q", id)).messages()).isOne();

        app.openReader("Q", Match.any());
        assertThat(only(Cause.IN_LINE, explain("Q")).text()).startsWith("2 messages are ready for user tester");
    }

    @Test
    void noTriggerMonitor() {
        space.defineQueue("INIT");
        space.alterQueue("Q", "TRIGGER=YES", "INITQ=INIT");
        space.put("Q", "a");

        assertThat(commands(only(Cause.NO_CONSUMER, explain("Q")))).containsExactly("qspace trigger-monitor S -q INIT");
    }

    @Test
    void aConnectionThatPollsIsAConsumerBetweenItsCalls() {
        Queues queues = space.connect();
        queues.dequeue("Q");
        space.put("Q", "a");

        only(Cause.IN_LINE, explain("Q"));
        queues.close();
        only(Cause.NO_CONSUMER, explain("Q"));
    }

    @Test
    void aStoppedConnection() {
        space.put("Q", "a");
        app.openReader("Q", Match.any()).pause();

        assertThat(only(Cause.CONNECTION_STOPPED, explain("Q")).text()).contains("Connection.start()");
    }

    @Test
    void noMatchingSelector() {
        MessageId blue =
                space.put("Q", Envelope.text("a").property("colour", "blue")).id();
        MessageId red =
                space.put("Q", Envelope.text("b").property("colour", "red")).id();
        app.openReader("Q", Match.selector("colour = 'red'"));
        app.openReader("Q", Match.correlationId("17"));

        assertThat(only(Cause.NO_MATCHING_SELECTOR, explain("Q", blue)).text())
                .contains("wants colour = 'red'", "wants correlation id 17");
        only(Cause.IN_LINE, explain("Q", red));
        assertThat(explain("Q").findings())
                .extracting(Finding::cause, Finding::messages)
                .containsExactly(tuple(Cause.NO_MATCHING_SELECTOR, 1L), tuple(Cause.IN_LINE, 1L));
    }

    @Test
    void notYetDue() {
        MessageId later = space.put("Q", Envelope.text("a").availableAfter(Duration.ofDays(2)))
                .id();
        space.put("Q", Envelope.text("b").availableAfter(Duration.ofMinutes(90)));

        assertThat(only(Cause.NOT_YET_DUE, explain("Q")).text())
                .startsWith("2 messages are not yet due")
                .contains("(in 1 h 30 min)");
        Finding one = only(Cause.NOT_YET_DUE, explain("Q", later));
        assertThat(one.text()).contains("(in 2 d 0 h)");
        assertThat(commands(one)).containsExactly("qspace release S Q --id " + later);
    }

    @Test
    void waitingForARetryWithTheLastException() {
        space.alterQueue("Q", "RETRYDLY=0,30000", "BOTHRESH=5");
        MessageId id = space.put("Q", "a").id();
        app.openReader("Q", Match.any());

        space.failNext("Q", "first");
        assertThat(explain("Q").findings())
                .extracting(Finding::cause)
                .containsExactly(Cause.AWAITING_RETRY, Cause.IN_LINE);
        space.failNext("Q", "java.sql.SQLException: deadlock");

        assertThat(only(Cause.AWAITING_RETRY, explain("Q")).text())
                .contains("(in 30 s)", id + " has failed 2 times of 5");
        assertThat(only(Cause.AWAITING_RETRY, explain("Q", id)).text())
                .endsWith("The last failure: java.sql.SQLException: deadlock");
        space.killAndRestart();
        assertThat(only(Cause.AWAITING_RETRY, explain("Q", id)).text())
                .contains("has failed 2 times", "only until a restart");
    }

    @Test
    void behindItsGroup() {
        space.alterQueue("Q", "RETRYDLY=30000", "BOTHRESH=2", "GRPWAIT=YES");
        MessageId head = space.put("Q", Envelope.text("a").groupId("acct-7")).id();
        MessageId next = space.put("Q", Envelope.text("b").groupId("acct-7")).id();

        app.begin();
        app.openReader("Q", Match.any()).get(Scope.LOCAL, Duration.ZERO);
        assertThat(only(Cause.BEHIND_GROUP, explain("Q", next)).text())
                .endsWith("Group acct-7 waits for " + head + ".");

        app.rollback();
        assertThat(commands(only(Cause.BEHIND_GROUP, explain("Q", next))))
                .containsExactly("qspace explain S Q " + head);

        space.pass(Duration.ofSeconds(30));
        space.failNext("Q", "no such account");
        assertThat(commands(only(Cause.BEHIND_GROUP, explain("Q", next))))
                .contains("qspace replay S SYSTEM.ERROR.QUEUE --id " + head);
        assertThat(explain("Q").findings())
                .extracting(Finding::cause)
                .containsExactly(Cause.BEHIND_GROUP, Cause.PARKED);
        assertThat(only(Cause.PARKED, explain("Q", head)).text()).endsWith("no such account");
    }

    @Test
    void heldByALocalTransaction() {
        MessageId id = space.put("Q", "a").id();
        long unit = app.begin().value();
        app.openReader("Q", Match.any()).get(Scope.LOCAL, Duration.ZERO);
        app.put("Q", Envelope.text("b"), Scope.LOCAL);
        space.pass(Duration.ofSeconds(250));

        assertThat(only(Cause.IN_TRANSACTION, explain("Q")).text())
                .startsWith("Local transaction " + unit + " of user tester")
                .contains("(4 min 10 s ago), holds 1 message, and has sent 1 message");
        assertThat(only(Cause.IN_TRANSACTION, explain("Q", id)).text()).contains("holds it");
    }

    @Test
    void heldByAGlobalTransactionAndThenInDoubt() throws XAException {
        MessageId id = space.put("Q", "a").id();
        app.xaStart(xid("pay"), TMNOFLAGS, Duration.ofMinutes(5));
        app.openReader("Q", Match.any()).get(Scope.BRANCH, Duration.ZERO);
        space.pass(Duration.ofMinutes(1));

        assertThat(only(Cause.IN_TRANSACTION, explain("Q", id)).text())
                .contains(xid("pay").toString(), "(1 min 0 s ago)", "(in 4 min 0 s)");

        app.xaEnd(xid("pay"), TMSUCCESS);
        app.xaPrepare(xid("pay"));
        space.losePowerAndRestart();
        space.pass(Duration.ofHours(3));

        assertThat(only(Cause.IN_DOUBT, explain("Q")).text()).contains("in doubt since", "(3 h 0 min ago)");
        assertThat(commands(only(Cause.IN_DOUBT, explain("Q", id))))
                .containsExactly("qspace tx S commit " + xid("pay"), "qspace tx S rollback " + xid("pay"));
    }

    @Test
    void onlyTheOldestOfManyTransactionsAreNamed() {
        for (int i = 0; i < 8; i++) {
            SpaceSession sender = space.session();
            sender.begin();
            sender.put("Q", Envelope.text("a"), Scope.LOCAL);
        }

        assertThat(explain("Q").findings()).extracting(Finding::messages).containsExactly(1L, 1L, 1L, 1L, 1L, 3L);
    }

    @Test
    void hiddenUntilItsSendersOtherResourcesCommit() {
        app.hold(app.begin(), Duration.ofSeconds(5));
        MessageId id = app.put("Q", Envelope.text("a"), Scope.LOCAL).id();
        app.commit();

        only(Cause.HIDDEN, explain("Q"));
        only(Cause.HIDDEN, explain("Q", id));
    }

    @Test
    void getInhibitedOnTheQueueOrItsAlias() {
        space.define(ObjectKind.ALIAS_QUEUE, "it", "TARGET=Q", "GET=DISABLED");
        space.put("Q", "a");
        app.openReader("Q", Match.any());

        assertThat(commands(only(Cause.GET_INHIBITED, explain("it"))))
                .containsExactly("echo \"ALTER QALIAS('it') GET(ENABLED)\" | qspace mqsc S");
        space.alterQueue("Q", "GET=DISABLED");
        assertThat(only(Cause.GET_INHIBITED, explain("Q")).text()).contains("queue Q");
    }

    @Test
    void consumersPaused() {
        space.put("Q", "a");
        app.openReader("Q", Match.any());
        app.administer(new ConsumerCommand.PauseConsumers("Q"));

        assertThat(commands(only(Cause.CONSUMERS_PAUSED, explain("Q")))).contains("qspace resume S Q");
    }

    @Test
    void sendersRefused() {
        space.alterQueue("Q", "MAXDEPTH=0", "PUT=DISABLED");

        assertThat(explain("Q").findings())
                .extracting(Finding::cause)
                .containsExactly(Cause.PUT_INHIBITED, Cause.QUEUE_FULL);
    }

    @Test
    void aRemoteQueueWithNoChannelOrAStoppedOne() {
        space.defineQueue("FAR", "USAGE=XMITQ");
        space.define(ObjectKind.REMOTE_QUEUE, "R", "RNAME=Q", "RQMNAME=FAR");
        MessageId id = space.put("R", "a").id();

        only(Cause.NO_CHANNEL, explain("R"));
        space.define(ObjectKind.CHANNEL, "TO.FAR", "CHLTYPE=SDR", "XMITQ=FAR", "CONNAME=localhost(1)");
        assertThat(commands(only(Cause.CHANNEL_STOPPED, explain("R", id))))
                .containsExactly("echo \"START CHANNEL('TO.FAR')\" | qspace mqsc S");
    }

    @Test
    void anErrorQueueWaitsForAnOperatorAndNoConsumer() {
        space.alterQueue("Q", "BOTHRESH=1");
        space.put("Q", "a");
        space.failNext("Q", "down");

        assertThat(commands(only(Cause.PARKED, explain("SYSTEM.ERROR.QUEUE"))))
                .containsExactly("qspace errors S SYSTEM.ERROR.QUEUE", "qspace replay S SYSTEM.ERROR.QUEUE --origin Q");
    }

    @Test
    void aMessageThatHasGone() {
        MessageId unknown = space.put("Q", "a").id();
        space.drain("Q");
        assertThat(only(Cause.GONE, explain("Q", unknown)).text()).contains("keeps no copies");

        space.alterQueue("Q", "KEEPFOR=60000");
        MessageId kept = space.put("Q", "b").id();
        space.drain("Q");
        assertThat(only(Cause.GONE, explain("Q", kept)).text()).endsWith("was consumed by user tester");
    }

    @Test
    void aDeepQueueIsCountedWholeAndReadOnlyAtItsFront() {
        app.begin();
        for (int i = 0; i < 3000; i++) {
            app.put("Q", Envelope.text("a"), Scope.LOCAL);
        }
        app.commit();
        int reads = space.disk().reads();

        assertThat(only(Cause.NO_CONSUMER, explain("Q")).messages()).isEqualTo(3000);
        assertThat(space.disk().reads() - reads).isLessThan(10);
        app.openReader("Q", Match.selector("a = 1"));
        assertThat(only(Cause.NO_MATCHING_SELECTOR, explain("Q")).text())
                .startsWith("1,000 messages")
                .contains("only the front");
    }

    @Test
    void aSpaceSaysWhatHoldsItsDisk() throws IOException {
        space.defineQueue("BIG");
        space.put("Q", "small");
        space.disk().setCapacity(space.disk().usedBytes() + 20L * SimulatedSpace.SEGMENT_BYTES);
        assertRefused(Reason.DISK_FULL, () -> {
            while (true) {
                space.put("BIG", Envelope.bytes(new byte[2000]));
            }
        });

        Explanation full = app.administer(new ExplainCommand.ExplainSpace());

        assertThat(full.summary())
                .matches("The log of space TEST takes [\\d.]+ KiB, of which [\\d.]+ KiB is messages. .* free.");
        assertThat(full.findings().get(0).cause()).isEqualTo(Cause.DISK_FULL);
        assertThat(full.findings().get(1).text())
                .contains(space.depth("BIG") + " messages on queue BIG, which has 0 consumers");
        assertThat(commands(full.findings().get(1))).containsExactly("qspace explain S BIG");
        space.drain("BIG");
        space.engine().reclaim();
        assertThat(app.administer(new ExplainCommand.ExplainSpace()).findings())
                .allMatch(each -> each.cause() == Cause.DISK_USE);
    }

    @Test
    void aCommandLineQuotesWhatUsersWrote() {
        assertThat(Remedy.of("", "move", "a b", "it's", "$(x) 'y'").commandLine("/my space"))
                .isEqualTo("qspace move '/my space' 'a b' \"it's\" '$(x) '\\''y'\\'''");
    }

    private Explanation explain(String queue) {
        return space.session().administer(new ExplainCommand.ExplainQueue(queue, Optional.empty()));
    }

    private Explanation explain(String queue, MessageId id) {
        return space.session().administer(new ExplainCommand.ExplainQueue(queue, Optional.of(id)));
    }

    private static Finding only(Cause cause, Explanation explanation) {
        assertThat(explanation.findings())
                .extracting(Finding::cause)
                .as(explanation.toString())
                .containsExactly(cause);
        return explanation.findings().get(0);
    }

    private static List<String> commands(Finding finding) {
        return finding.remedies().stream()
                .map(remedy -> remedy.commandLine("S"))
                .toList();
    }
}
