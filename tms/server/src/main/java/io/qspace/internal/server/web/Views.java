package io.qspace.internal.server.web;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import io.qspace.api.Match;
import io.qspace.api.MessageId;
import io.qspace.internal.port.Command;
import io.qspace.internal.port.ExplainCommand;
import io.qspace.internal.port.Explanation;
import io.qspace.internal.port.Measure;
import io.qspace.internal.port.Measure.DiskMeasures;
import io.qspace.internal.port.Measure.DoubtMeasures;
import io.qspace.internal.port.MessageCommand;
import io.qspace.internal.port.MessageCommand.FailureGroup;
import io.qspace.internal.port.MessageCommand.Sighting;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.server.web.Exchange.Form;
import io.qspace.internal.server.web.History.Point;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the page may read. Each view asks through the user's own session, so the space decides what is shown.
 *
 * @param location the space as a command line names it
 */
record Views(SpaceSession session, Optional<String> user, History history, String location) {
    private static final Duration SPARKLINE = Duration.ofMinutes(2);

    record Overview(
            String name,
            Optional<String> user,
            Instant time,
            boolean deliveryPaused,
            DoubtMeasures inDoubt,
            DiskMeasures disk,
            List<Point> history,
            List<Row> queues,
            Links links) {}

    record Row(Survey.Queue queue, List<Point> history) {}

    record Explained(String summary, List<Finding> findings) {}

    record Finding(Explanation.Cause cause, boolean needsAttention, String text, List<Remedy> remedies) {}

    record Remedy(String purpose, String command) {}

    record Failures(List<Selectable> groups, long others) {}

    record Selectable(FailureGroup group, String selector) {}

    Object show(String view, Form form) {
        return switch (view) {
            case "space" -> overview();
            case "history" -> historyOf(form.required("queue"));
            case "explanation" -> explain(subjectOf(form));
            case "messages" -> MessagePage.of(session, form);
            case "sightings" -> locate(form.required("id"));
            case "failures" -> failuresOn(form.required("queue"));
            case "branches" -> session.administer(new Command.ListBranches());
            default -> throw Routes.noSuchPath();
        };
    }

    private Overview overview() {
        Survey survey = Survey.of(session);
        history.record(survey.measures());
        List<String> working = survey.queues().stream()
                .filter(queue -> queue.role() == Survey.Role.APPLICATION || queue.role() == Survey.Role.TRANSMISSION)
                .map(Survey.Queue::name)
                .toList();
        return new Overview(
                survey.space().identity().name(),
                user,
                survey.measures().time(),
                survey.space().deliveryPaused(),
                survey.measures().inDoubt(),
                survey.measures().disk(),
                history.of(working, History.SPAN),
                survey.queues().stream().map(this::rowOf).toList(),
                Links.of(session));
    }

    private Row rowOf(Survey.Queue queue) {
        return new Row(
                queue, history.hasChanged(queue.name()) ? history.of(List.of(queue.name()), SPARKLINE) : List.of());
    }

    private List<Point> historyOf(String queue) {
        if (session.administer(new Measure()).onlyFor(queue::equals).queues().isEmpty()) {
            throw new Rebuff(HTTP_NOT_FOUND, "There is no such local queue that you may display; check its name");
        }
        return history.of(List.of(queue), History.SPAN);
    }

    private static ExplainCommand subjectOf(Form form) {
        Optional<MessageId> message = form.optional("message").map(MessageId::parse);
        return form.optional("queue")
                .<ExplainCommand>map(queue -> new ExplainCommand.ExplainQueue(queue, message))
                .orElseGet(ExplainCommand.ExplainSpace::new);
    }

    private Explained explain(ExplainCommand question) {
        Explanation explanation = session.administer(question);
        return new Explained(
                explanation.summary(),
                explanation.findings().stream().map(this::findingOf).toList());
    }

    private Finding findingOf(Explanation.Finding finding) {
        List<Remedy> remedies = finding.remedies().stream()
                .map(remedy -> new Remedy(remedy.purpose(), remedy.commandLine(location)))
                .toList();
        return new Finding(finding.cause(), finding.cause().needsAttention(), finding.text(), remedies);
    }

    /** A reply often has its request's message id as its correlation id, so an id is sought as both. */
    private List<Sighting> locate(String id) {
        Stream<Match> asMessageId = Stream.of(id)
                .filter(text -> text.matches("ID:\\p{XDigit}{48}"))
                .map(text -> Match.messageId(MessageId.parse(text)));
        return Stream.concat(asMessageId, Stream.of(Match.correlationId(id)))
                .flatMap(match -> session.administer(new MessageCommand.Locate(match)).sightings().stream())
                .toList();
    }

    private Failures failuresOn(String queue) {
        MessageCommand.Failures found = session.administer(new MessageCommand.ListFailures(queue, Match.any()));
        return new Failures(
                found.groups().stream()
                        .map(group -> new Selectable(group, group.selector()))
                        .toList(),
                found.others());
    }
}
