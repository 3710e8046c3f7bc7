package io.qspace.simulation;

import static io.qspace.simulation.Model.ERRORS;
import static io.qspace.simulation.Model.FIFO;
import static io.qspace.simulation.Model.NOTICES;
import static io.qspace.simulation.Model.RANKED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.qspace.api.Delivery;
import io.qspace.api.Envelope;
import io.qspace.api.Match;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.Outcome;
import io.qspace.internal.port.QueueReader;
import io.qspace.internal.port.Scope;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.space.Engine;
import io.qspace.testing.SimulatedSpace;
import io.qspace.testing.TestClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;

/**
 * Everything that a user can learn of a recovered space, and what the model expects of that, in one form. It looks once,
 * then commits what is in doubt, lets every delay pass, and looks again.
 */
final class Inspection {
    private static final Duration EVERY_DELAY = Duration.ofSeconds(2);

    private Inspection() {}

    /** Changes the space and the clock. */
    static List<String> of(Engine engine, TestClock clock, Collection<String> keysTried) throws XAException {
        SpaceSession session = engine.openSession("inspector", false, () -> {});
        Map<String, Outcome> inDoubt = new TreeMap<>();
        session.administer(new Command.ListInDoubt())
                .branches()
                .forEach(found ->
                        inDoubt.put(new String(found.branch().getGlobalTransactionId(), UTF_8), found.outcome()));
        List<String> facts = new ArrayList<>(List.of("in doubt " + inDoubt));
        look(engine, session, facts);
        for (Map.Entry<String, Outcome> branch : inDoubt.entrySet()) {
            if (branch.getValue() == Outcome.PENDING) {
                session.xaCommit(SimulatedSpace.xid(branch.getKey()), false);
            }
        }
        clock.advance(EVERY_DELAY);
        look(engine, session, facts);
        facts.add("parked "
                + browse(session, ERRORS).map(Workload::textOf).sorted().toList());
        facts.add("notices "
                + browse(session, NOTICES)
                        .map(Inspection::describeNotice)
                        .sorted()
                        .toList());
        facts.add("watched "
                + session.administer(new ObjectCommand.Inquire(ObjectKind.SUBSCRIPTION, Model.WATCH)).objects().stream()
                        .map(watch -> browse(session, watch.definition().get(ObjectAttributes.DEST))
                                .map(Workload::textOf)
                                .sorted()
                                .toList())
                        .toList());
        facts.add(Freight.of(
                session.dock(),
                browse(session, ChannelSettings.CLUSTER_QUEUE)
                        .map(Delivery::text)
                        .toList()));
        facts.add("audited " + browse(session, Command.AUDIT_QUEUE).count());
        session.begin();
        facts.add("keys "
                + keysTried.stream()
                        .filter(key -> session.put(RANKED, Envelope.empty().onlyOnce(key), Scope.LOCAL)
                                .isDuplicate())
                        .sorted()
                        .toList());
        return facts;
    }

    static List<String> expectedOf(Model recovered, long now) {
        Model model = recovered.copy();
        Map<String, Outcome> inDoubt = new TreeMap<>();
        model.prepared.keySet().forEach(xid -> inDoubt.put(xid, Outcome.PENDING));
        model.forced.forEach((xid, commit) -> inDoubt.put(xid, commit ? Outcome.COMMITTED : Outcome.ROLLED_BACK));
        List<String> facts = new ArrayList<>(List.of("in doubt " + inDoubt));
        look(model, now, facts);
        model.prepared.values().forEach(model::commit);
        model.prepared.clear();
        look(model, now + EVERY_DELAY.toMillis(), facts);
        facts.add("parked " + model.parked.stream().sorted().toList());
        facts.add("notices " + model.notices.stream().sorted().toList());
        facts.add("watched " + (model.isWatching() ? List.of(model.watched(now + EVERY_DELAY.toMillis())) : List.of()));
        facts.add(model.freight.describe());
        facts.add("audited " + model.auditEntries);
        facts.add("keys " + model.keys);
        return facts;
    }

    private static void look(Engine engine, SpaceSession session, List<String> facts) {
        engine.tick();
        for (String queue : List.of(RANKED, FIFO)) {
            Command.QueueStatus status = session.administer(new Command.DescribeQueue(queue));
            List<String> messages = browse(session, queue)
                    .map(delivery -> Workload.textOf(delivery) + "#" + delivery.deliveryCount())
                    .toList();
            facts.add(describe(queue, status.definition().maxDeliveries(), status.depth(), messages));
        }
    }

    private static void look(Model model, long now, List<String> facts) {
        for (String queue : List.of(RANKED, FIFO)) {
            List<String> messages = model.available(queue, now).stream()
                    .map(Model.Queued::describe)
                    .toList();
            facts.add(describe(queue, model.maxDeliveries.get(queue), model.depth(queue, now), messages));
        }
    }

    private static String describe(String queue, int maxDeliveries, long depth, List<String> available) {
        return queue + " allows " + maxDeliveries + ", holds " + depth + ", offers " + available;
    }

    private static String describeNotice(Delivery notice) {
        return notice.failure().orElseThrow().kind() + " "
                + notice.correlationId().orElseThrow() + ": " + notice.text();
    }

    private static Stream<Delivery> browse(SpaceSession session, String queue) {
        QueueReader reader = session.openBrowser(queue, Match.any());
        return Stream.generate(reader::browse).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }
}
