package io.qspace.internal.space;

import static io.qspace.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Failure;
import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ErrorQueues;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.FailureGroup;
import io.qspace.internal.port.MessageCommand.Selection;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.Space;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.SpaceUrl;
import io.qspace.testing.SimulatedSpace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorQueueTest {
    private static final String ERRORS = QueueDefinition.SPACE_ERROR_QUEUE;

    private final SimulatedSpace space = new SimulatedSpace();

    @BeforeEach
    void defineQueues() {
        space.defineQueue("A", "BOTHRESH=1");
        space.defineQueue("B", "BOTHRESH=1");
    }

    @Test
    void failuresAreGroupedByOriginAndByCauseApartFromItsNumbers() {
        park("B", "b", "timeout");
        park("A", "closed", "account 'x' is closed");
        park("A", "one", "account 17 is unknown");
        park("A", "two", "account 9f3c is unknown");
        space.put(ERRORS, "stray");

        MessageCommand.Failures failures = failures();

        assertThat(failures.groups())
                .extracting(FailureGroup::origin, FailureGroup::pattern, FailureGroup::messages)
                .containsExactly(
                        tuple("A", "account # is unknown", 2L),
                        tuple("A", "account 'x' is closed", 1L),
                        tuple("B", "timeout", 1L));
        assertThat(failures.others()).isOne();
        assertThat(failures.groups())
                .allSatisfy(group -> assertThat(
                                rehearse(edit(Match.selector(group.selector()), new MessageCommand.Remove())))
                        .isEqualTo(group.messages()));
    }

    @Test
    void aReplaySendsEachMessageToItsOriginDurablyAndIsAudited() {
        MessageId id = park("A", "a", "down");
        park("B", "b", "down");
        space.put(ERRORS, "stray");

        assertThat(perform(edit(Match.any(), failures().replay()))).isEqualTo(2);
        space.losePowerAndRestart();

        assertThat(space.browse("A")).singleElement().satisfies(message -> {
            assertThat(message.id()).isEqualTo(id);
            assertThat(message.deliveryCount()).isOne();
            assertThat(message.failure()).map(Failure::cause).contains("down");
        });
        assertThat(space.available("B")).containsExactly("b");
        assertThat(space.available(ERRORS)).containsExactly("stray");
        assertThat(space.available(Command.AUDIT_QUEUE))
                .endsWith(
                        "Replayed 1 message of queue " + ERRORS + " to A",
                        "Replayed 1 message of queue " + ERRORS + " to B");
    }

    @Test
    void aMessageThatFailsAgainAfterAReplayJoinsTheSameGroup() {
        park("A", "a", "down");
        perform(edit(Match.any(), failures().replay()));
        space.failNext("A", "down");
        park("A", "b", "down");

        assertThat(failures().groups()).extracting(FailureGroup::messages).containsExactly(2L);
    }

    @Test
    void ifOneOriginCannotTakeItsMessagesNoneMovesAndADryRunSaysSo() {
        park("A", "a", "down");
        park("B", "b", "down");
        MessageCommand.EditMessages replay = edit(Match.any(), failures().replay());

        space.alterQueue("B", "MAXDEPTH=0");
        assertRefused(Reason.QUEUE_FULL, () -> rehearse(replay));
        assertThat(space.depth(BuiltIns.DEPTH_EVENT_QUEUE)).isZero();
        assertRefused(Reason.QUEUE_FULL, () -> perform(replay));
        space.session().administer(new ObjectCommand.Delete(ObjectKind.LOCAL_QUEUE, "B", false, false));
        assertRefused(Reason.UNKNOWN_QUEUE, () -> perform(replay)).hasMessageContaining("cannot go back to B");

        assertThat(space.available(ERRORS)).containsExactly("a", "b");
        assertThat(perform(edit(Match.any(), new MessageCommand.Replay(List.of("A")))))
                .isOne();
    }

    @Test
    void aDryRunChangesNothing() {
        park("A", "a", "down");
        long deeds = space.depth(Command.AUDIT_QUEUE);

        for (MessageCommand.Edit each :
                List.of(failures().replay(), new MessageCommand.MoveTo("B"), new MessageCommand.Remove())) {
            assertThat(rehearse(edit(Match.any(), each))).isOne();
        }

        assertThat(space.available(ERRORS)).containsExactly("a");
        assertThat(space.depth(Command.AUDIT_QUEUE)).isEqualTo(deeds);
    }

    @Test
    void aNoticeAboutAnotherMessageIsNeverReplayed() {
        space.put("A", Envelope.text("request").failTo(ERRORS));
        space.failNext("A", "down");

        assertThat(failures().others()).isOne();
        assertThat(perform(edit(Match.any(), failures().replay()))).isOne();
        assertThat(space.available("A")).containsExactly("request");
    }

    @Test
    void anUndeliverableReplyGoesToItsQueueOnceThatExists() {
        space.session().putOrPark("REPLIES", Envelope.text("done"), Scope.AUTO_COMMIT);
        space.defineQueue("REPLIES");

        perform(edit(Match.any(), failures().replay()));

        assertThat(space.available("REPLIES")).containsExactly("done");
    }

    @Test
    void aReleaseMakesOnlyDelayedMessagesAvailable() {
        space.put("A", "now");
        space.put("A", Envelope.text("later").availableAfter(Duration.ofDays(1)));

        assertThat(perform(new MessageCommand.EditMessages("A", Selection.ALL, new MessageCommand.Release())))
                .isOne();

        assertThat(space.available("A")).containsExactly("now", "later");
    }

    @Test
    void anImportCommitsWithItsTransactionAndCanThenBeReplayed() {
        MessageId id = space.put("A", Envelope.text("a").expiresAfter(Duration.ofMinutes(1)))
                .id();
        space.failNext("A", "down");
        space.pass(Duration.ofHours(1));
        List<Delivery> exported = space.session()
                .administer(new MessageCommand.ReadMessages(ERRORS, Match.any(), 0))
                .messages();
        perform(edit(Match.any(), new MessageCommand.Remove()));
        var adding = new MessageCommand.ImportMessages(ERRORS, exported);

        SpaceSession session = space.session();
        assertRefused(Reason.TRANSACTION_STATE, () -> session.administer(adding));
        session.begin();
        session.administer(adding);
        session.rollback();
        assertThat(space.depth(ERRORS)).isZero();
        session.begin();
        session.administer(adding);
        session.commit();
        space.losePowerAndRestart();

        assertThat(perform(edit(Match.messageId(id), failures().replay()))).isOne();
        assertThat(space.browse("A")).extracting(Delivery::id).containsExactly(id);
        assertThat(space.available(Command.AUDIT_QUEUE)).containsOnlyOnce("Imported 1 message into queue " + ERRORS);
    }

    @Test
    void pagesNeitherRepeatNorSkipWhenEarlierMessagesGo(@TempDir Path directory) {
        List<String> read = new ArrayList<>();
        int pages = 0;
        try (Space onDisk = Space.open(SpaceUrl.parse("qspace:file:" + directory));
                SpaceSession session = onDisk.openSession();
                QueueReader consumer = session.openReader(ERRORS, Match.any())) {
            for (int i = 0; i < 5; i++) {
                session.put(ERRORS, Envelope.bytes(new byte[3 << 20]).correlationId("" + i), Scope.AUTO_COMMIT);
            }
            for (Optional<Long> after = Optional.of(0L); after.isPresent(); pages++) {
                var page = session.administer(new MessageCommand.ReadMessages(ERRORS, Match.any(), after.get()));
                page.messages()
                        .forEach(message -> read.add(message.correlationId().orElseThrow()));
                after = page.next();
                assertThat(consumer.get(Scope.AUTO_COMMIT, Duration.ZERO)).isPresent();
            }
        }

        assertThat(read).containsExactly("0", "1", "2", "3", "4");
        assertThat(pages).isEqualTo(3);
    }

    @Test
    void theErrorQueuesAreThoseThatSomethingNames() {
        space.defineQueue("DEAD");
        space.define(ObjectKind.ALIAS_QUEUE, "BACKOUT", "TARGET=B");
        space.alterQueue("A", "BOQNAME=BACKOUT");
        space.alter(ObjectKind.SPACE, "", "DEADQ=DEAD");

        assertThat(ErrorQueues.of(space.session())).containsExactly("B", "DEAD", ERRORS);
    }

    private MessageId park(String queue, String text, String cause) {
        MessageId id = space.put(queue, text).id();
        space.failNext(queue, cause);
        return id;
    }

    private MessageCommand.Failures failures() {
        return space.session().administer(new MessageCommand.ListFailures(ERRORS, Match.any()));
    }

    private static MessageCommand.EditMessages edit(Match match, MessageCommand.Edit edit) {
        return new MessageCommand.EditMessages(ERRORS, Selection.of(match), edit);
    }

    private long perform(MessageCommand.EditMessages edit) {
        return space.session().administer(edit).messages();
    }

    private long rehearse(MessageCommand.EditMessages edit) {
        return space.session().administer(new MessageCommand.DryRun(edit)).messages();
    }
}
