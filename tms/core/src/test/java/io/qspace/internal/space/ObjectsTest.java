package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectKind.ALIAS_QUEUE;
import static io.qspace.internal.model.ObjectKind.LOCAL_QUEUE;
import static io.qspace.internal.model.ObjectKind.MODEL_QUEUE;
import static io.qspace.internal.model.ObjectKind.NAMELIST;
import static io.qspace.internal.model.ObjectKind.PROCESS;
import static io.qspace.internal.model.ObjectKind.REMOTE_QUEUE;
import static io.qspace.internal.model.ObjectKind.SPACE;
import static io.qspace.internal.model.ObjectKind.STORAGE_CLASS;
import static io.qspace.internal.model.ObjectKind.SUBSCRIPTION;
import static io.qspace.testing.Refusals.assertRefused;
import static io.qspace.testing.SimulatedSpace.definition;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Delivery;
import io.qspace.api.Distribution;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.OpenQueue;
import io.qspace.api.Persistence;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Queues;
import io.qspace.api.Reason;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** IBM MQ's objects, and the limits and names of its queues. */
class ObjectsTest {
    private static final Envelope VOLATILE = Envelope.text("v").nonPersistent();

    private final SimulatedSpace space = new SimulatedSpace();
    private final Queues queues = space.connect();

    private void administer(Command<?> command) {
        space.session().administer(command);
    }

    private void delete(String queue, boolean purge) {
        administer(new ObjectCommand.Delete(LOCAL_QUEUE, queue, purge, false));
    }

    @Test
    void aNewObjectInheritsFromItsDefaultOrAnotherAndReplacingResetsIt() throws IOException {
        space.alterQueue("SYSTEM.DEFAULT.LOCAL.QUEUE", "MAXDEPTH=2");
        space.defineQueue("A", "DEFPRTY=7", "put=disabled");
        administer(new ObjectCommand.Define(definition(LOCAL_QUEUE, "B", "PUT=ENABLED"), Optional.of("A"), false));
        space.put("B", Envelope.text("kept").queuePriority());
        space.checkpointAndRestart();

        assertThat(space.inquire(LOCAL_QUEUE, "B"))
                .containsAllEntriesOf(Map.of("MAXDEPTH", "2", "DEFPRTY", "7", "CURDEPTH", "1"));
        assertRefused(Reason.OBJECT_EXISTS, () -> space.defineQueue("B"));
        assertRefused(
                Reason.WRONG_OBJECT_TYPE,
                () -> administer(new ObjectCommand.Define(definition(ALIAS_QUEUE, "B"), Optional.empty(), true)));
        administer(new ObjectCommand.Define(definition(LOCAL_QUEUE, "B"), Optional.empty(), true));
        space.put("B", Envelope.text("new").queuePriority());

        assertThat(space.browse("B")).map(each -> each.envelope().priority()).containsExactly(80, 10);
        assertRefused(Reason.QUEUE_FULL, 2053, () -> space.put("B", "third"));
    }

    @Test
    void eachKindHasItsOwnNamesAndAllSurviveARestart() {
        space.defineQueue("X", "STGCLASS=X");
        space.define(NAMELIST, "X", "NAMES=A, B");
        space.define(PROCESS, "X", "APPLICID=run");
        space.define(STORAGE_CLASS, "X");
        space.losePowerAndRestart();

        assertThat(space.inquire(NAMELIST, "X")).containsEntry("NAMES", "A,B");
        assertThat(space.inquire(PROCESS, "X")).containsEntry("APPLICID", "run");
        assertThat(space.inquire(STORAGE_CLASS, "X")).isNotEmpty();
        assertThat(space.inquire(LOCAL_QUEUE, "X")).containsEntry("STGCLASS", "X");
    }

    @Test
    void badDefinitionsChangeNothing() {
        space.defineQueue("Q");
        Map<String, String> before = space.inquire(LOCAL_QUEUE, "Q");

        assertRefused(Reason.INVALID_ARGUMENT, () -> space.alterQueue("Q", "DEFPRTY=1", "MAXDEPTH=-1"))
                .hasMessageContaining("MAXDEPTH");
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.alterQueue("Q", "MAXDEPHT=1"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.alterQueue("Q", "THRHIGH=5m", "THRLOW=6m"));
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.alterQueue("Q", "DEFTYPE=TEMPDYN"));
        assertRefused(Reason.INVALID_NAME, () -> space.defineQueue("a b"));
        assertRefused(Reason.UNKNOWN_OBJECT, () -> space.alter(PROCESS, "NONE", "APPLICID=x"));
        assertRefused(Reason.INVALID_NAME, () -> delete(QueueDefinition.SPACE_ERROR_QUEUE, true));
        assertRefused(Reason.INVALID_NAME, () -> space.alterQueue(Command.AUDIT_QUEUE, "GET=ENABLED"));
        assertRefused(Reason.GET_INHIBITED, () -> administer(new ObjectCommand.Clear(Command.AUDIT_QUEUE)));
        assertThat(space.inquire(LOCAL_QUEUE, "Q")).isEqualTo(before);
        assertThat(space.depth(Command.AUDIT_QUEUE)).isOne();
    }

    @Test
    void theNativeDefinitionLeavesOtherAttributesAlone() {
        space.defineQueue("Q", "DEFPRTY=8");
        space.define(QueueDefinition.named("Q").maxDeliveries(3));

        assertThat(space.inquire(LOCAL_QUEUE, "Q")).containsAllEntriesOf(Map.of("DEFPRTY", "8", "BOTHRESH", "3"));
    }

    @Test
    void aQueueIsDeletedOrClearedOnlyWhenNoOneUsesIt() throws Exception {
        space.defineQueue("Q");
        space.put("Q", "a");
        space.put("Q", Envelope.text("later").availableAfter(ofSeconds(9)));
        OpenQueue open = queues.open("Q");
        assertRefused(Reason.QUEUE_IN_USE, 2042, () -> delete("Q", true));
        assertRefused(Reason.QUEUE_IN_USE, () -> administer(new ObjectCommand.Clear("Q")));
        open.close();
        queues.begin();
        queues.dequeue("Q");
        assertRefused(Reason.QUEUE_IN_USE, () -> delete("Q", true));
        queues.rollback();
        assertRefused(Reason.QUEUE_NOT_EMPTY, 2055, () -> delete("Q", false));

        administer(new ObjectCommand.Clear("Q"));
        space.losePowerAndRestart();
        assertThat(space.depth("Q")).isZero();

        space.put("Q", "purged");
        delete("Q", true);
        space.defineQueue("Q");
        space.losePowerAndRestart();
        assertThat(space.depth("Q")).isZero();
    }

    @Test
    void aQueueCanBeDeletedWhileAMessageOnItIsHiddenOrExpired() throws IOException {
        space.defineQueue("Q");
        space.put("Q", Envelope.text("expired").expiresAfter(ofSeconds(1)));
        SpaceSession sender = space.session();
        sender.hold(sender.begin(), ofSeconds(5));
        sender.put("Q", Envelope.text("hidden"), Scope.LOCAL);
        sender.commit();
        space.clock.advance(ofSeconds(1));
        assertThat(space.available("Q")).isEmpty();

        delete("Q", true);
        space.engine().checkpoint();
        space.pass(ofSeconds(5));
        space.defineQueue("AFTER");
        space.losePowerAndRestart();

        assertThat(space.session().administer(new Command.DescribeSpace()).messages())
                .isZero();
    }

    @Test
    void anAliasHasItsOwnDefaultsAndInhibitsAndItsTargetsLimits() {
        space.defineQueue("BASE", "DEFPRTY=1");
        space.define(ALIAS_QUEUE, "ALIAS", "TARGET=BASE", "DEFPRTY=8", "DEFPSIST=YES");
        space.put("ALIAS", Envelope.text("a").queuePriority().persistence(Persistence.QUEUE_DEFAULT));
        Envelope stored = queues.peek("ALIAS", Match.any()).orElseThrow().envelope();
        assertThat(List.of(stored.priority(), stored.persistence())).containsExactly(90, Persistence.PERSISTENT);

        space.alter(ALIAS_QUEUE, "ALIAS", "PUT=DISABLED", "GET=DISABLED");
        assertRefused(Reason.PUT_INHIBITED, 2051, () -> space.put("ALIAS", "b"));
        assertRefused(Reason.GET_INHIBITED, 2016, () -> queues.dequeue("ALIAS"));
        assertThat(queues.dequeue("BASE")).isPresent();

        space.alter(ALIAS_QUEUE, "ALIAS", "PUT=ENABLED");
        space.alterQueue("BASE", "PUT=DISABLED");
        assertRefused(Reason.PUT_INHIBITED, () -> space.put("ALIAS", "b"));
    }

    @Test
    void namesThatLeadNowhereHaveMqsReasonCodes() {
        space.defineQueue("Q");
        space.define(ALIAS_QUEUE, "LOST", "TARGET=NONE");
        space.define(ALIAS_QUEUE, "TWICE", "TARGET=LOST");
        space.define(REMOTE_QUEUE, "FAR", "RNAME=Q", "RQMNAME=OTHER");
        space.define(REMOTE_QUEUE, "LOOP", "RNAME=LOOP");

        assertRefused(Reason.UNKNOWN_QUEUE, 2085, () -> space.put("NONE", "a"));
        assertRefused(Reason.UNKNOWN_QUEUE, 2082, () -> space.put("LOST", "a"));
        assertRefused(Reason.WRONG_OBJECT_TYPE, 2001, () -> space.put("TWICE", "a"));
        assertRefused(Reason.WRONG_OBJECT_TYPE, () -> space.put("LOOP", "a"));
        assertRefused(Reason.WRONG_OBJECT_TYPE, () -> space.put("SYSTEM.DEFAULT.MODEL.QUEUE", "a"));
        assertRefused(Reason.UNKNOWN_SPACE, 2087, () -> space.put("FAR", "a"));
        assertRefused(Reason.UNKNOWN_SPACE, 2087, () -> space.put("queue://OTHER/Q", "a"));
    }

    @Test
    void aQueueCanBeNamedWithItsSpaceOrAnAliasOfThat() {
        space.defineQueue("A/B");
        space.define(REMOTE_QUEUE, "HERE", "RQMNAME=TEST");
        space.define(REMOTE_QUEUE, "NEAR", "RNAME=A/B", "RQMNAME=TEST");

        Stream.of("queue:///A/B", "queue://TEST/A/B", "queue://HERE/A/B", "NEAR")
                .forEach(name -> space.put(name, name));

        assertThat(space.drain("queue:///A/B")).hasSize(4);
    }

    @Test
    void inhibitingGetsEndsAWaitAndBrowsing() {
        space.defineQueue("Q");
        Background<?> waiting =
                Background.blocked(() -> assertRefused(Reason.GET_INHIBITED, () -> queues.dequeue("Q", ofSeconds(99))));

        space.alterQueue("Q", "GET=DISABLED");

        assertThat(waiting.result()).isNotNull();
        assertRefused(Reason.GET_INHIBITED, () -> queues.peek("Q", Match.any()));
    }

    @Test
    void aBodyMustFitBothItsQueueAndTheSpace() {
        space.defineQueue("SMALL", "MAXMSGL=10");
        space.defineQueue("LARGE", "MAXMSGL=104857600");
        Envelope large = Envelope.bytes(new byte[(4 << 20) + 1]);

        space.put("SMALL", "1234567890");
        assertRefused(Reason.MESSAGE_TOO_LARGE, 2030, () -> space.put("SMALL", "12345678901"));
        assertRefused(Reason.MESSAGE_TOO_LARGE, 2031, () -> space.put("LARGE", large));
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.alter(SPACE, "", "MAXMSGL=104857601"));
        space.alter(SPACE, "", "MAXMSGL=5000000");
        space.put("LARGE", large);
        assertThat(space.depth("LARGE")).isOne();
    }

    @Test
    void aTransactionIsBoundedAndCanStillCommit() {
        space.defineQueue("Q");
        space.alter(SPACE, "", "MAXUMSGS=2");
        space.put("Q", "a");
        queues.begin();
        queues.enqueue("Q", Envelope.text("b"));
        queues.enqueue("Q", Envelope.text("c"));

        assertRefused(Reason.TRANSACTION_TOO_LARGE, 2024, () -> queues.dequeue("Q"));
        queues.commit();
        assertThat(space.available("Q")).containsExactly("a", "b", "c");
    }

    @Test
    void exclusiveInputKeepsOutOtherConsumersButNoSenderOrBrowser() {
        space.defineQueue("Q");
        Queues other = space.connect();
        try (OpenQueue shared = other.open("Q")) {
            assertRefused(Reason.QUEUE_IN_USE, 2042, () -> queues.openExclusive(shared.name()));
        }
        try (OpenQueue exclusive = queues.openExclusive("Q")) {
            other.enqueue(exclusive.name(), Envelope.text("a"));
            assertThat(other.peek("Q", Match.any())).isPresent();
            assertRefused(Reason.QUEUE_IN_USE, () -> other.dequeue("Q"));
            assertThat(queues.dequeue("Q")).isPresent();
            assertThat(space.inquire(LOCAL_QUEUE, "Q")).containsAllEntriesOf(Map.of("IPPROCS", "1", "OPPROCS", "1"));
        }
        assertThat(other.dequeue("Q")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SHARE=NO", "DEFSOPT=EXCL"})
    void aQueueThatIsNotSharedBelongsToItsFirstConsumerUntilThatCloses(String attribute) {
        space.defineQueue("Q", attribute);
        queues.dequeue("Q");

        assertRefused(Reason.QUEUE_IN_USE, () -> space.connect().dequeue("Q"));
        queues.close();
        assertThat(space.connect().dequeue("Q")).isEmpty();
    }

    @Test
    void aTemporaryDynamicQueueTakesOnlyNonPersistentMessagesAndEndsWithItsHandle() {
        OpenQueue dynamic = queues.openModel("SYSTEM.DEFAULT.MODEL.QUEUE", "APP.*");
        assertThat(dynamic.name()).matches("APP\\.[0-9A-F]{16}");
        assertRefused(Reason.PERSISTENCE_NOT_ALLOWED, 2048, () -> space.put(dynamic.name(), "persistent"));
        space.put(dynamic.name(), VOLATILE);
        QueueReader other = space.session().openReader(dynamic.name(), Match.any());

        dynamic.close();

        assertRefused(Reason.UNKNOWN_QUEUE, 2052, () -> other.get(Scope.AUTO_COMMIT, ZERO));
        String another = queues.openModel("SYSTEM.DEFAULT.MODEL.QUEUE", "APP.*").name();
        space.killAndRestart();
        assertRefused(Reason.UNKNOWN_QUEUE, () -> space.put(another, VOLATILE));
    }

    @Test
    void aPermanentDynamicQueueHasItsModelsAttributesAndLastsUntilDeletedOnClose() {
        space.define(MODEL_QUEUE, "MODEL", "DEFTYPE=PERMDYN", "MAXDEPTH=1");
        space.defineQueue("FIXED");
        queues.openModel("MODEL", "MINE").close();
        space.put("MINE", "kept");
        space.losePowerAndRestart();
        Queues later = space.connect();

        assertRefused(Reason.QUEUE_FULL, () -> space.put("MINE", "more"));
        assertRefused(Reason.OBJECT_EXISTS, () -> later.openModel("MODEL", "MINE"));
        assertRefused(Reason.WRONG_OBJECT_TYPE, () -> later.open("FIXED").closeAndDelete(true));
        assertRefused(Reason.QUEUE_NOT_EMPTY, () -> later.open("MINE").closeAndDelete(false));
        later.open("MINE").closeAndDelete(true);
        space.losePowerAndRestart();
        assertThat(space.inquire(LOCAL_QUEUE, "MINE")).isEmpty();
    }

    @Test
    void closingThroughAnAliasDeletesOrRefusesAsTheQueuesOwnNameWould() {
        space.define(MODEL_QUEUE, "MODEL", "DEFTYPE=PERMDYN");
        space.defineQueue("FIXED");
        queues.openModel("MODEL", "MINE").close();
        space.define(ALIAS_QUEUE, "TO.MINE", "TARGET=MINE");
        space.define(ALIAS_QUEUE, "TO.FIXED", "TARGET=FIXED");

        assertRefused(Reason.WRONG_OBJECT_TYPE, () -> queues.open("TO.FIXED").closeAndDelete(true));
        queues.open("TO.MINE").closeAndDelete(true);

        assertThat(space.inquire(LOCAL_QUEUE, "MINE")).isEmpty();
    }

    @Test
    void aDistributionListHasAResultForEachDestinationAndIsTransactional() {
        space.defineQueue("A");
        space.defineQueue("B");
        space.defineQueue("FULL", "MAXDEPTH=0", "QDPMAXEV=DISABLED");

        List<Distribution> results = queues.enqueueAll(List.of("A", "FULL", "NONE", "B"), Envelope.text("news"));
        queues.begin();
        queues.enqueueAll(List.of("A", "B"), Envelope.text("undone"));
        queues.rollback();
        space.losePowerAndRestart();

        assertThat(results)
                .map(result -> result.refusal().map(QSpaceException::reasonCode).orElse(0))
                .containsExactly(0, 2053, 2085, 0);
        assertThat(space.available("A")).containsExactly("news");
        assertThat(space.browse("B"))
                .map(Delivery::id)
                .containsExactly(results.get(3).receipt().orElseThrow().id());
    }

    @Test
    void closingAHandleSparesAnotherQueueThatHasTakenItsName() {
        space.define(MODEL_QUEUE, "MODEL");
        OpenQueue handle = queues.openModel("MODEL", "Q");
        delete("Q", true);
        space.defineQueue("Q");
        space.put("Q", "payment");

        handle.close();

        assertThat(space.available("Q")).containsExactly("payment");
    }

    @Test
    void textThatCouldNotBeStoredAsItIsGivenIsRefused() {
        String half = String.valueOf(Character.MIN_HIGH_SURROGATE);

        assertRefused(Reason.INVALID_ARGUMENT, () -> space.defineQueue("Q", "TRIGDATA=" + half));
        assertRefused(Reason.INVALID_ARGUMENT, () -> space.define(SUBSCRIPTION, half, "TOPICSTR=t"));
    }
}
