package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectKind.LOCAL_QUEUE;
import static io.qspace.internal.model.ObjectKind.MODEL_QUEUE;
import static io.qspace.internal.model.ObjectKind.PROCESS;
import static io.qspace.internal.model.ObjectKind.SUBSCRIPTION;
import static io.qspace.testing.SimulatedSpace.definition;
import static io.qspace.testing.SimulatedSpace.xid;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.api.QSpaceException;
import io.qspace.api.QueueDefinition;
import io.qspace.api.Reason;
import io.qspace.api.Reports;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.port.BranchId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.MessageSummary;
import io.qspace.internal.port.MessageCommand.Selection;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.port.TopicCommand;
import io.qspace.testing.Background;
import io.qspace.testing.SimulatedSpace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Threads define, alter and delete objects and move messages while others work on them. However they interleave, every
 * payment is there once, and a restart finds the persistent messages that were there before it.
 */
class AdministrationUnderLoadTest {
    private static final List<String> QUEUES = List.of("A", "B", "C");
    private static final List<String> SETTINGS = List.of(
            "BOTHRESH=1",
            "BOTHRESH=2",
            "BOQNAME=B",
            "GRPWAIT=YES",
            "GRPWAIT=NO",
            "RETRYDLY=20",
            "MAXDEPTH=8",
            "MAXDEPTH=500",
            "MSGDLVSQ=FIFO",
            "MSGDLVSQ=PRIORITY",
            "SORTBY=TIME",
            "OUTORDER=TOP",
            "TRIGGER=YES",
            "TRIGTYPE=EVERY",
            "TRIGTYPE=DEPTH",
            "QDPHIEV=ENABLED",
            "THRHIGH=3m");
    private static final Set<Reason> EXPECTED = EnumSet.of(
            Reason.UNKNOWN_QUEUE,
            Reason.UNKNOWN_OBJECT,
            Reason.OBJECT_EXISTS,
            Reason.QUEUE_FULL,
            Reason.QUEUE_IN_USE,
            Reason.QUEUE_NOT_EMPTY,
            Reason.PERSISTENCE_NOT_ALLOWED,
            Reason.INVALID_ARGUMENT);
    private static final String PAYMENT = "payment ";

    private final SimulatedSpace space = new SimulatedSpace();
    private final AtomicInteger names = new AtomicInteger();
    private final Queue<String> paid = new ConcurrentLinkedQueue<>();
    private final Queue<String> received = new ConcurrentLinkedQueue<>();

    /** The latest queue of a subscription, or the latest temporary one. */
    private volatile String fleeting = "A";

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("qspace.administration.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noPaymentIsLostOrDoubledAndARestartChangesNothing(long seed) throws IOException, XAException {
        Random random = new Random(seed);
        space.define(PROCESS, "P");
        space.define(MODEL_QUEUE, "MODEL");
        space.alterQueue("SYSTEM.DEFAULT.LOCAL.QUEUE", "PROCESS=P", "INITQ=" + BuiltIns.INITIATION_QUEUE);
        QUEUES.forEach(space::defineQueue);

        for (int life = 0; life < 4; life++) {
            space.session().openReader(BuiltIns.INITIATION_QUEUE, Match.any());
            IntStream.range(0, 4)
                    .mapToObj(role -> new Actor(role, new Random(random.nextLong())))
                    .map(actor -> Background.run(actor::act))
                    .toList()
                    .forEach(Background::result);
            space.pass(ZERO);
            Map<String, List<MessageSummary>> before = persistentMessages();
            if (random.nextBoolean()) {
                space.engine().checkpoint();
            }
            space.losePowerAndRestart();

            assertThat(persistentMessages()).isEqualTo(before);
            for (BranchId branch : space.session().xaRecover()) {
                space.session().xaCommit(branch, false);
            }
        }

        assertThat(Stream.concat(received.stream(), remainingPayments()))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(paid);
    }

    private Map<String, List<MessageSummary>> persistentMessages() {
        Map<String, List<MessageSummary>> byQueue = new TreeMap<>();
        for (String queue : Stream.concat(QUEUES.stream(), Stream.of(QueueDefinition.SPACE_ERROR_QUEUE))
                .toList()) {
            refusable(() -> byQueue.put(
                    queue,
                    space
                            .session()
                            .administer(new MessageCommand.ListMessages(queue, Selection.ALL, 0))
                            .messages()
                            .stream()
                            .filter(MessageSummary::persistent)
                            .toList()));
        }
        return byQueue;
    }

    /** Moves them to one queue first, where no group waits. */
    private Stream<String> remainingPayments() {
        space.define(QueueDefinition.named("REST"));
        persistentMessages()
                .keySet()
                .forEach(queue -> space.session()
                        .administer(new MessageCommand.EditMessages(
                                queue, Selection.ALL, new MessageCommand.MoveTo("REST"))));
        space.pass(ofMillis(100));
        return space.drain("REST").stream()
                .map(message -> message.envelope().type().orElse(""))
                .filter(type -> type.startsWith(PAYMENT));
    }

    private static void refusable(Runnable call) {
        try {
            call.run();
        } catch (QSpaceException refusal) {
            if (!EXPECTED.contains(refusal.reason())) {
                throw refusal;
            }
        }
    }

    /** Role 0 administers and keeps house; the others work. */
    private final class Actor {
        private final int role;
        private final Random random;
        private final SpaceSession session = space.session();

        Actor(int role, Random random) {
            this.role = role;
            this.random = random;
        }

        boolean act() throws IOException, XAException {
            for (int step = 150; step > 0; step--) {
                if (role == 0) {
                    IntStream.range(0, 3).forEach(each -> refusable(() -> session.administer(command())));
                    keepHouse();
                } else {
                    transact(step == 1);
                }
            }
            session.close();
            return true;
        }

        private void keepHouse() throws IOException {
            space.pass(ofMillis(5));
            switch (random.nextInt(12)) {
                case 0 -> space.engine().checkpoint();
                case 1 -> space.engine().reclaim();
                case 2, 3, 4 -> session.reset();
                case 5 ->
                    fleeting = session.administer(new ObjectCommand.CreateDynamicQueue("MODEL", "T*"))
                            .definition()
                            .name();
                case 6, 7, 8 -> refusable(() -> fleeting = subscribe());
                default -> {}
            }
        }

        private String subscribe() {
            boolean durable = random.nextBoolean();
            return session.administer(new TopicCommand.Subscribe("t", durable ? "S" : "", "", durable, false, ""))
                    .definition()
                    .name();
        }

        private Command<?> command() {
            return switch (random.nextInt(9)) {
                case 0 -> new ObjectCommand.Define(definition(LOCAL_QUEUE, any(QUEUES)), Optional.empty(), true);
                case 1 -> new ObjectCommand.Delete(LOCAL_QUEUE, any(QUEUES), false, true);
                case 2 -> new ObjectCommand.Delete(SUBSCRIPTION, "S", true, false);
                case 3 -> edit(any(QUEUES), new MessageCommand.MoveTo(any(QUEUES)));
                case 4 -> edit(QueueDefinition.SPACE_ERROR_QUEUE, new MessageCommand.MoveTo(any(QUEUES)));
                case 5 -> edit(any(QUEUES), new MessageCommand.SetPriority(1 + random.nextInt(100)));
                default -> new ObjectCommand.Alter(definition(LOCAL_QUEUE, any(QUEUES), any(SETTINGS)), true);
            };
        }

        private static Command<?> edit(String queue, MessageCommand.Edit edit) {
            return new MessageCommand.EditMessages(queue, Selection.ALL, edit);
        }

        private void transact(boolean leavesInDoubt) throws XAException {
            BranchId branch = xid("x" + names.incrementAndGet());
            List<String> sent = new ArrayList<>();
            List<String> taken = new ArrayList<>();
            session.xaStart(branch, XAResource.TMNOFLAGS, SimulatedSpace.DEFAULT_TIMEOUT);
            for (int operation = random.nextInt(4); operation >= 0; operation--) {
                refusable(any(List.<Runnable>of(() -> pay(sent), this::chatter, () -> take(taken), () -> take(taken))));
            }
            session.xaEnd(branch, XAResource.TMSUCCESS);
            boolean prepared = leavesInDoubt || random.nextBoolean();
            if (prepared && session.xaPrepare(branch) == XAResource.XA_RDONLY) {
                return;
            }
            if (!leavesInDoubt && random.nextInt(3) == 0) {
                session.xaRollback(branch);
                return;
            }
            if (!leavesInDoubt) {
                session.xaCommit(branch, !prepared);
            }
            paid.addAll(sent);
            received.addAll(taken);
        }

        private void pay(List<String> sent) {
            String payment = PAYMENT + names.incrementAndGet();
            session.put(any(QUEUES), decorated(Envelope.text("p").type(payment)), Scope.BRANCH);
            sent.add(payment);
        }

        /** Sends a message that may be lost. */
        private void chatter() {
            Envelope chat = decorated(Envelope.text("c"));
            session.put(
                    any(List.of(any(QUEUES), fleeting, "topic://t")),
                    any(List.of(chat, chat.nonPersistent(), chat.expiresAfter(ofMillis(15)))),
                    Scope.BRANCH);
        }

        private Envelope decorated(Envelope plain) {
            Reports reports = Reports.none().on(any(List.of(Reports.Event.values())), Reports.Data.ALL);
            return any(List.of(
                    plain.priority(1 + random.nextInt(100)),
                    plain.groupId("g" + random.nextInt(2)),
                    plain.atTop(),
                    plain.availableAfter(ofMillis(10)),
                    plain.failTo(any(QUEUES)),
                    plain.replyTo(any(List.of(any(QUEUES), fleeting))).reports(reports)));
        }

        private void take(List<String> taken) {
            Match match = random.nextInt(4) == 0 ? Match.selector("JMSPriority > 3") : Match.any();
            try (QueueReader reader = session.openReader(random.nextInt(4) == 0 ? fleeting : any(QUEUES), match)) {
                reader.get(Scope.BRANCH, ZERO)
                        .flatMap(message -> message.envelope().type())
                        .ifPresent(taken::add);
            }
        }

        private <T> T any(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
