package io.qspace.internal.space;

import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.QueueAttributes;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Explanation;
import io.qspace.internal.port.Explanation.Cause;
import io.qspace.internal.port.Explanation.Finding;
import io.qspace.internal.port.Remedy;
import io.qspace.internal.state.Census;
import io.qspace.internal.state.QueueState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why a queue's messages are not moving. It holds none of them, and reads few. */
final class QueueExplainer {
    private final Engine engine;
    private final String principal;

    QueueExplainer(Engine engine, String principal) {
        this.engine = engine;
        this.principal = principal;
    }

    Explanation explain(ExplainCommand.ExplainQueue command) {
        Route route = engine.routes.check(command.queue());
        QueueState queue = route instanceof Route.ToSpace remote
                ? remote.queue()
                : engine.routes.toLocalQueue(command.queue(), null).queue();
        Census census = engine.census();
        Whereabouts whereabouts = new Whereabouts(engine, census);
        Optional<Inquiry.Subject> subject =
                command.message().flatMap(id -> whereabouts.rowOf(id, queue).map(row -> new Inquiry.Subject(id, row)));
        if (command.message().isPresent() && subject.isEmpty()) {
            return whereabouts.explainAbsence(command.message().get(), queue);
        }
        Inquiry inquiry = new Inquiry(engine, queue, subject, census, engine.clock.millis());
        List<Finding> findings = new ArrayList<>(switches(inquiry, route));
        Holders holders = new Holders(inquiry);
        Delays delays = new Delays(inquiry);
        if (queue.settings().transmits()) {
            findings.addAll(new ChannelTrouble(inquiry, principal).findings());
        } else if (!isRecord(queue)) {
            findings.addAll(new Line(inquiry, findings.isEmpty()).findings());
        }
        findings.addAll(holders.findings());
        findings.addAll(delays.findings());
        if (subject.isEmpty()) {
            findings.addAll(new FailureSurvey(engine).parkedFrom(queue, census));
            findings.addAll(refusals(queue));
        }
        findings.sort(Comparator.comparing(Finding::cause));
        return new Explanation(summary(inquiry, command.queue()), findings);
    }

    private String summary(Inquiry inquiry, String asked) {
        QueueState queue = inquiry.queue();
        String way = asked.equals(queue.name()) ? "" : asked + " leads to " + queue.name() + ". ";
        if (inquiry.message().isPresent()) {
            return way
                    + "Message %s is on queue %s."
                            .formatted(inquiry.message().get().id(), queue.name());
        }
        long consumers = engine.guard.call(() -> engine.handles.inputs(queue));
        return way
                + "Queue %s holds %s, and has %s."
                        .formatted(
                                queue.name(), Wording.messages(inquiry.size()), Wording.count(consumers, "consumer"));
    }

    /** Finds what an operator has turned off. */
    private List<Finding> switches(Inquiry inquiry, Route route) {
        QueueState queue = inquiry.queue();
        long size = inquiry.size();
        List<Finding> findings = new ArrayList<>(SpaceExplainer.pausedDelivery(engine, size));
        Stream.concat(route.via().stream(), Stream.of(queue.definition()))
                .filter(step -> !step.get(QueueAttributes.GET) && !queue.isAuditTrail())
                .forEach(step -> findings.add(Finding.of(
                        Cause.GET_INHIBITED,
                        size,
                        "Gets are inhibited on %s, so every read is refused.".formatted(step.title()),
                        alter("Allow them", step, "GET(ENABLED)"))));
        if (queue.settings().paused()) {
            findings.add(Finding.of(
                    Cause.CONSUMERS_PAUSED,
                    size,
                    "The queue's consumers are paused, so they wait as if it were empty.",
                    Remedy.of("See who paused them", "audit"),
                    Remedy.of("Resume them", "resume", queue.name())));
        }
        return findings;
    }

    /** Finds what keeps new messages out, since those are late too. */
    private List<Finding> refusals(QueueState queue) {
        List<Finding> findings = new ArrayList<>(SpaceExplainer.fullDisk(engine));
        if (!queue.settings().takesPuts() && !isRecord(queue)) {
            findings.add(Finding.of(
                    Cause.PUT_INHIBITED,
                    0,
                    "Puts are inhibited, so senders are refused.",
                    alter("Allow them", queue.definition(), "PUT(ENABLED)")));
        }
        if (!engine.guard.call(() -> queue.hasRoomFor(1))) {
            long limit = queue.settings().maxDepth();
            long higher = Math.min(
                    QueueAttributes.UNLIMITED, Math.max(1, 2 * Math.max(limit, engine.guard.call(queue::depth))));
            findings.add(Finding.of(
                    Cause.QUEUE_FULL,
                    0,
                    "The queue is full at %s, so senders are refused.".formatted(Wording.messages(limit)),
                    alter("Make room", queue.definition(), "MAXDEPTH(" + higher + ")")));
        }
        return findings;
    }

    /** Tells whether only the space writes to a queue, and no one need consume it. */
    private static boolean isRecord(QueueState queue) {
        return queue.isAuditTrail() || queue.name().equals(BuiltIns.KEPT_QUEUE);
    }

    private static Remedy alter(String purpose, Definition object, String change) {
        return Remedy.ofMqsc(
                purpose, "ALTER %s(%s) %s".formatted(object.kind().keyword(), Wording.literal(object.name()), change));
    }
}
