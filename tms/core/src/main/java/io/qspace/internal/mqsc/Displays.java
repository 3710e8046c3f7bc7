package io.qspace.internal.mqsc;

import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.mqsc.Answer.Field;
import io.qspace.internal.port.SpaceSession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** DISPLAY: which objects a command selects, and which of their fields. */
final class Displays {
    private final View view;
    private final Parameters parameters;
    private final Set<String> chosen = new TreeSet<>();
    private final List<Predicate<Map<String, String>>> filters = new ArrayList<>();
    private boolean all;

    private Displays(View view, Parameters parameters) {
        this.view = view;
        this.parameters = parameters;
    }

    static void enter(Commands.Table table) {
        for (ObjectType type : ObjectType.values()) {
            table.add("DISPLAY", type.name(), (object, parameters) -> objects(View.of(type), object, parameters));
        }
        table.add("DISPLAY", "QUEUE", Displays::queues);
        table.add("DISPLAY", "QCLUSTER", Displays::clusterQueues);
        table.add("DISPLAY", "CLUSQMGR", Displays::clusterMembers);
        table.add("DISPLAY", "QMSTATUS", (object, parameters) -> objects(View.ofSpaceStatus(), object, parameters));
        table.add(
                "DISPLAY",
                "SBSTATUS",
                (object, parameters) -> objects(View.ofSubscriptionStatus(), object, parameters));
        table.add("DISPLAY", "QSTATUS", Displays::queueStatus);
        table.add("DISPLAY", "CHSTATUS", Displays::channelStatus);
        table.add("DISPLAY", "LSSTATUS", Displays::listenerStatus);
        table.add("DISPLAY", "CHLAUTH", Displays::channelRules);
        table.add("DISPLAY", "AUTHREC", Displays::authorities);
    }

    private static Action objects(View view, Clause object, Parameters parameters) {
        Displays display = new Displays(view, parameters);
        ObjectKind kind = view.kinds().get(0);
        if (kind == ObjectKind.SPACE) {
            object.requireBare();
            // MQ's groups of attributes.
            display.all = Stream.of("SYSTEM", "EVENT", "CLUSTER", "PUBSUB")
                            .flatMap(group -> parameters.take(group).stream())
                            .count()
                    > 0;
            return display.action("", "", true);
        }
        if (kind == ObjectKind.CHANNEL) {
            parameters.take("TYPE").ifPresent(clause -> display.filter("CHLTYPE", clause));
        }
        parameters.ignore(
                kind == ObjectKind.SUBSCRIPTION ? new String[] {"DISTYPE", "SUBTYPE", "SUMMARY"} : new String[0]);
        parameters.ignore(kind.isQueue() ? new String[] {"CLUSINFO", "MONITOR"} : new String[0]);
        String pattern = Names.in(object, kind);
        return display.action(pattern, pattern, !pattern.endsWith("*"));
    }

    private static Action queues(Clause object, Parameters parameters) {
        if (asksForClusterQueues(parameters)) {
            return clusterQueues(object, parameters);
        }
        List<ObjectKind> queues =
                Arrays.stream(ObjectKind.values()).filter(ObjectKind::isQueue).toList();
        return objects(View.ofQueues(queues), object, parameters);
    }

    private static Action clusterMembers(Clause object, Parameters parameters) {
        return ofCluster(ClusterDisplays.MEMBERS, ClusterDisplays::members, object, parameters);
    }

    private static boolean asksForClusterQueues(Parameters parameters) {
        return parameters
                .peek("TYPE")
                .filter(clause -> clause.values().isPresent()
                        && Commands.inFull(clause.value().text().strip()).equals("QCLUSTER"))
                .isPresent();
    }

    private static Action clusterQueues(Clause object, Parameters parameters) {
        parameters.ignore("CLUSINFO");
        return ofCluster(ClusterDisplays.QUEUES, ClusterDisplays::queues, object, parameters);
    }

    private static Action ofCluster(
            View view,
            BiFunction<SpaceSession, String, Stream<Map<String, String>>> source,
            Clause object,
            Parameters parameters) {
        String pattern = Names.in(object, ObjectKind.SPACE);
        Displays display = new Displays(view, parameters);
        display.takeChoices(!pattern.endsWith("*"));
        return Action.answering(session -> {
            List<Answer> answers = display.answers(source.apply(session, pattern));
            if (answers.isEmpty()) {
                throw Refusal.notFound(
                        pattern, "This space knows of no match; a partial repository knows only what it has used");
            }
            return answers;
        });
    }

    private static Action queueStatus(Clause object, Parameters parameters) {
        if (parameters
                .take("TYPE")
                .map(clause -> clause.word("QUEUE", "HANDLE"))
                .equals(Optional.of("HANDLE"))) {
            parameters.ignoreAll();
            return Action.unsupported("Handles are not listed; leave out TYPE(HANDLE), and see IPPROCS and UNCOM");
        }
        return objects(View.ofQueueStatus(), object, parameters);
    }

    private static Action channelStatus(Clause object, Parameters parameters) {
        parameters.ignore("CURRENT", "SAVED", "SHORT", "MONITOR", "CHLDISP");
        String pattern = Names.in(object, ObjectKind.CHANNEL);
        Displays display = new Displays(ChannelStatusFields.VIEW, parameters);
        display.takeChoices(false);
        return Action.answering(session -> {
            List<Answer> answers = display.answers(ChannelStatusFields.of(session, pattern).stream());
            return answers.isEmpty() ? List.of(Answer.of(8420, "Channel Status not found.")) : answers;
        });
    }

    private static Action listenerStatus(Clause object, Parameters parameters) {
        String pattern = Names.in(object, ObjectKind.LISTENER);
        Displays display = new Displays(ListenerControls.STATUS, parameters);
        display.takeChoices(!pattern.endsWith("*"));
        return Action.answering(session -> {
            List<Answer> answers = display.answers(ListenerControls.running(session, pattern));
            return answers.isEmpty() ? List.of(Answer.of(8147, "Listener status not found.")) : answers;
        });
    }

    private static Action channelRules(Clause object, Parameters parameters) {
        String match = parameters
                .take("MATCH")
                .map(clause -> clause.word("GENERIC", "EXACT", "ALL", "RUNCHECK"))
                .orElse("GENERIC");
        if (match.equals("RUNCHECK")) {
            return SecurityChecks.runCheck(object, parameters);
        }
        Answer answer = Answer.of(8878, "Display channel authentication record details.");
        Displays display =
                new Displays(View.ofRules(answer, ObjectKind.CHANNEL_RULE, ChannelRules.PROFILE, "TYPE"), parameters);
        String pattern = Names.in(object, ObjectKind.CHANNEL_RULE);
        display.filters.add(fields -> {
            String profile = fields.getOrDefault(ChannelRules.PROFILE, "");
            return profile.equals(pattern)
                    || (!match.equals("EXACT") && Schema.matches(pattern, profile))
                    || (match.equals("ALL") && Schema.matches(profile, pattern));
        });
        return display.action("*", pattern, true);
    }

    private static Action authorities(Clause object, Parameters parameters) {
        object.requireBare();
        parameters.ignore("MATCH", "SERVCOMP");
        Answer answer = Answer.of(8864, "Display authority record details.");
        Displays display = new Displays(
                View.ofRules(answer, ObjectKind.AUTHORITY, "PROFILE", "ENTITY", "ENTTYPE", "OBJTYPE"), parameters);
        for (String entityType : List.of("PRINCIPAL", "GROUP")) {
            parameters.take(entityType).ifPresent(clause -> {
                display.filter("ENTITY", clause);
                display.filters.add(new Where("ENTTYPE", Where.Operator.EQ, entityType));
            });
        }
        return display.action("*", "AUTHREC", true);
    }

    /**
     * Takes the remaining parameters.
     *
     * @param sought what an error says was not found
     * @param fullByDefault every field is shown if none is asked for
     */
    private Action action(String pattern, String sought, boolean fullByDefault) {
        takeChoices(fullByDefault);
        return Action.answering(session -> answers(session, pattern, sought));
    }

    private void takeChoices(boolean fullByDefault) {
        parameters.ignore("CMDSCOPE");
        all |= parameters.isSet("ALL");
        Stream.of(view.heading(), view.shapes().keySet(), view.unrecorded())
                .flatMap(Collection::stream)
                .forEach(name -> parameters.take(name).ifPresent(clause -> choose(name, clause)));
        all |= fullByDefault && chosen.isEmpty();
        if (chosen.isEmpty()) {
            chosen.addAll(view.brief());
        }
        parameters.take("WHERE").map(clause -> Where.parse(clause, view)).ifPresent(where -> {
            filters.add(where);
            chosen.add(where.field());
        });
    }

    /** A field by itself is asked for, and one with a value selects. */
    private void choose(String name, Clause clause) {
        if (clause.values().isPresent()) {
            filter(name, clause);
        } else {
            chosen.add(name);
        }
    }

    private void filter(String name, Clause clause) {
        String value = Commands.inFull(clause.value().text().strip());
        boolean word = view.shapes().get(name) == Shape.WORD;
        if (!(word && value.equals("ALL"))) {
            filters.add(new Where(
                    name,
                    Where.Operator.LK,
                    word ? value : clause.value().text().strip()));
        }
    }

    private List<Answer> answers(SpaceSession session, String pattern, String sought) {
        List<Answer> answers = answers(view.kinds().stream()
                .flatMap(kind -> Catalog.list(session, kind, pattern).stream())
                .filter(report -> !ChannelRules.isRemoved(report.definition()))
                .sorted(Comparator.comparing(report -> report.definition().name()))
                .map(view.values()));
        if (answers.isEmpty()) {
            throw Refusal.notFound(
                    sought, "No object of this type matches; a name without quotes is read in upper case");
        }
        return answers;
    }

    private List<Answer> answers(Stream<Map<String, String>> objects) {
        return objects.filter(fields -> filters.stream().allMatch(filter -> filter.test(fields)))
                .map(this::answer)
                .toList();
    }

    private Answer answer(Map<String, String> values) {
        Set<String> rest = new TreeSet<>(chosen);
        if (all) {
            rest.addAll(values.keySet());
        }
        List<Field> fields = Stream.concat(view.heading().stream(), rest.stream())
                .distinct()
                .filter(name -> values.containsKey(name) || view.unrecorded().contains(name))
                .map(name -> new Field(
                        name, values.getOrDefault(name, ""), view.shapes().getOrDefault(name, Shape.TEXT)))
                .toList();
        return new Answer(view.answer().code(), view.answer().text(), fields);
    }
}
