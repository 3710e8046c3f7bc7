package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectKind.LOCAL_QUEUE;
import static io.qspace.internal.model.ObjectKind.PROCESS;
import static io.qspace.internal.model.ObjectKind.SPACE;
import static io.qspace.testing.SimulatedSpace.xid;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.MessageTypes;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.internal.client.Link;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.testing.SimulatedSpace;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TriggerTest {
    private final SimulatedSpace space = new SimulatedSpace();
    private QueueReader monitor;

    private void define(String... attributes) {
        space.define(PROCESS, "P", "APPLICID=run it", "USERDATA=user", "ENVRDATA=env");
        space.defineQueue("INIT", "DEFPRTY=6");
        space.defineQueue(
                "Q",
                Stream.concat(
                                Stream.of("TRIGGER=YES", "INITQ=INIT", "PROCESS=P", "TRIGDATA=data"),
                                Stream.of(attributes))
                        .toArray(String[]::new));
        startMonitor();
    }

    private void startMonitor() {
        monitor = space.session().openReader("INIT", Match.any());
    }

    /** Takes the trigger messages that have arrived, and counts them. */
    private long triggers() {
        space.pass(ZERO);
        return Stream.generate(() -> monitor.get(Scope.AUTO_COMMIT, ZERO))
                .takeWhile(Optional::isPresent)
                .count();
    }

    private long triggersAfterPut() {
        space.put("Q", "work");
        return triggers();
    }

    @Test
    void theMessageSaysWhatToRun() {
        define();
        space.put("Q", "work");

        Envelope trigger = monitor.get(Scope.AUTO_COMMIT, ZERO).orElseThrow().envelope();

        assertThat(trigger.properties())
                .isEqualTo(Map.of(
                        "QMgrName",
                        "TEST",
                        "QName",
                        "Q",
                        "ProcessName",
                        "P",
                        "TriggerData",
                        "data",
                        "ApplType",
                        "UNIX",
                        "ApplId",
                        "run it",
                        "EnvData",
                        "env",
                        "UserData",
                        "user"));
        assertThat(List.of(trigger.isPersistent(), trigger.priority(), trigger.messageType()))
                .containsExactly(false, 70, MessageTypes.DATAGRAM);
    }

    @Test
    void firstFiresForAnEmptyQueueAndAgainOnceTheIntervalHasPassed() {
        define();
        space.alter(SPACE, "", "TRIGINT=5000");

        assertThat(List.of(triggersAfterPut(), triggersAfterPut())).containsExactly(1L, 0L);
        space.pass(ofSeconds(5));
        assertThat(List.of(triggersAfterPut(), triggersAfterPut())).containsExactly(1L, 0L);
        space.drain("Q");
        assertThat(List.of(triggers(), triggersAfterPut())).containsExactly(0L, 1L);
    }

    @Test
    void aReaderSuppressesFirstUntilItLeavesWorkBehind() {
        define();
        Queues application = space.connect();
        application.dequeue("Q");

        assertThat(List.of(triggersAfterPut(), triggersAfterPut())).containsExactly(0L, 0L);
        application.dequeue("Q");
        assertThat(triggers()).isZero();
        application.close();
        assertThat(triggers()).isOne();
    }

    @Test
    void everyFiresForEachCommittedMessageWhateverTheReaders() {
        define("TRIGTYPE=EVERY");
        Queues application = space.connect();
        application.dequeue("Q");
        application.begin();
        application.enqueue("Q", Envelope.empty());
        application.rollback();

        assertThat(List.of(triggers(), triggersAfterPut(), triggersAfterPut())).containsExactly(0L, 1L, 1L);
        application.close();
        assertThat(triggers()).isZero();
    }

    @Test
    void depthFiresOnceDisarmsItselfDurablyAndCanBeArmedAgain() {
        define("TRIGTYPE=DEPTH", "TRIGDPTH=3");

        assertThat(Stream.generate(this::triggersAfterPut).limit(4)).containsExactly(0L, 0L, 1L, 0L);
        space.losePowerAndRestart();
        startMonitor();
        assertThat(space.inquire(LOCAL_QUEUE, "Q")).containsEntry("TRIGGER", "NO");
        assertThat(triggers()).isZero();
        space.alterQueue("Q", "TRIGGER=YES");
        assertThat(triggers()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"FIRST", "DEPTH"})
    void anUncommittedPutCountsAndItsTriggerAppearsEvenOnRollback(String type) {
        define("TRIGTYPE=" + type);
        Queues sender = space.connect();
        sender.begin();
        sender.enqueue("Q", Envelope.empty());

        assertThat(triggersAfterPut()).isZero();
        sender.rollback();
        assertThat(triggers()).isOne();
    }

    @Test
    void messagesBelowTheTriggerPriorityDoNotCount() {
        define("TRIGMPRI=5");

        assertThat(triggersAfterPut()).isZero();
        space.put("Q", Envelope.empty().priority(60));
        assertThat(triggers()).isOne();
    }

    @Test
    void aDelayedMessageFiresWhenItIsDue() {
        define();
        space.put("Q", Envelope.empty().availableAfter(ofSeconds(5)));

        assertThat(triggers()).isZero();
        space.pass(ofSeconds(5));
        assertThat(triggers()).isOne();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Q PROCESS=NONE PROCESS=P",
                "Q INITQ=NONE INITQ=INIT",
                "Q GET=DISABLED GET=ENABLED",
                "Q TRIGTYPE=NONE TRIGTYPE=FIRST",
                "INIT PUT=DISABLED PUT=ENABLED"
            })
    void anUnmetConditionDefersTheTriggerUntilItIsMet(String queueBreakAndMend) {
        String[] words = queueBreakAndMend.split(" ", -1);
        define();
        space.alterQueue(words[0], words[1]);

        assertThat(triggersAfterPut()).isZero();
        space.alterQueue(words[0], words[2]);
        assertThat(triggers()).isOne();
    }

    @Test
    void workThatWaitedFiresWhenAMonitorStartsAfterARestart() {
        define();
        monitor.close();
        space.put("Q", "work");
        assertThat(space.depth("INIT")).isZero();

        space.losePowerAndRestart();
        startMonitor();

        assertThat(triggers()).isOne();
    }

    @Test
    void aBranchThatCommitsAfterARestartFires() throws XAException {
        define();
        Link link = space.link();
        link.xaResource().start(xid("a"), XAResource.TMNOFLAGS);
        link.put("Q", Envelope.empty());
        link.xaResource().end(xid("a"), XAResource.TMSUCCESS);
        link.xaResource().prepare(xid("a"));
        space.losePowerAndRestart();
        startMonitor();

        assertThat(triggers()).isZero();
        space.session().xaCommit(xid("a"), false);
        assertThat(triggers()).isOne();
    }

    @Test
    void aParkedMessageTriggersItsErrorQueue() {
        define();
        space.defineQueue("IN", "BOTHRESH=1", "BOQNAME=Q");
        space.put("IN", "poison");
        Queues consumer = space.connect();
        consumer.begin();
        consumer.dequeue("IN");
        consumer.rollback();

        assertThat(triggers()).isOne();
    }

    @Test
    void aTriggerThatItsQueueCannotTakeIsADeadLetter() {
        define();
        space.alterQueue("INIT", "MAXDEPTH=0");
        space.put("Q", "work");

        assertThat(space.browse(QueueDefinition.SPACE_ERROR_QUEUE))
                .map(letter -> letter.failure().orElseThrow())
                .map(Failure::origin, Failure::reasonCode)
                .containsExactly(tuple("INIT", 2053));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEarlierPutThatNeededNoProgramDoesNotSilenceADelayedMessage(boolean rolledBack) {
        define("TRIGTYPE=EVERY");
        space.put("Q", Envelope.text("later").availableAfter(ofSeconds(5)));
        try (Queues queues = space.connect()) {
            if (rolledBack) {
                queues.begin();
                queues.enqueue("Q", Envelope.text("never"));
                queues.rollback();
            } else {
                queues.open("Q");
                space.put("Q", "now");
                queues.dequeue("Q");
            }
        }
        triggers();

        space.pass(ofSeconds(5));

        assertThat(triggers()).isEqualTo(1);
    }

    @Test
    void workThatWaitedFiresWhenItsInitiationQueueCanBeReadAgain() {
        define();
        space.alterQueue("INIT", "GET=DISABLED");
        space.put("Q", "work");
        space.pass(ZERO);

        space.alterQueue("INIT", "GET=ENABLED");

        assertThat(triggers()).isEqualTo(1);
    }
}
