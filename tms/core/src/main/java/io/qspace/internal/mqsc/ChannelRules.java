package io.qspace.internal.mqsc;

import static java.util.stream.Collectors.joining;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.SecurityAttributes;
import io.qspace.internal.model.SecurityAttributes.RuleType;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.port.SpaceSession;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** SET CHLAUTH. A rule is an object whose name is made of its channel profile, its type and whom it applies to. */
final class ChannelRules {
    static final String PROFILE = "CHLAUTH";

    private static final ObjectKind KIND = ObjectKind.CHANNEL_RULE;
    private static final List<String> IDENTITY =
            List.of(PROFILE, "TYPE", "ADDRESS", "CLNTUSER", "QMNAME", "SSLPEER", "SSLCERTI");

    private final Definition rule;
    private final String subject;

    private ChannelRules(Definition rule, String subject) {
        this.rule = rule;
        this.subject = subject;
    }

    static void enter(Commands.Table table) {
        table.add("SET", "CHLAUTH", ChannelRules::set);
    }

    /** Tells whether an object is a rule that every space has, and that someone has removed. */
    static boolean isRemoved(Definition object) {
        return object.kind() == KIND && SecurityAttributes.isVoid(object);
    }

    private static Action set(Clause object, Parameters parameters) {
        String action = parameters
                .take("ACTION")
                .map(clause -> clause.word("ADD", "REPLACE", "REMOVE", "REMOVEALL"))
                .orElse("ADD");
        parameters.ignore("CMDSCOPE");
        Map<String, String> attributes = parameters.attributes(KIND);
        parameters.finish();
        attributes.put(
                PROFILE,
                Parameters.valueOf(
                        object, Objects.requireNonNull(Schema.attributesOf(KIND).get(PROFILE))));
        Names.in(object, KIND);
        if (!attributes.containsKey("TYPE")) {
            throw parameters.missing("TYPE");
        }
        String subject = SecurityAttributes.subjectOf(RuleType.valueOf(attributes.get("TYPE")))
                .name();
        if (!action.equals("REMOVEALL")
                && attributes.getOrDefault(subject, "").isEmpty()
                && !(isList(subject) && action.equals("REPLACE"))) {
            throw parameters.missing(subject);
        }
        String name = IDENTITY.stream()
                .map(key -> attributes.getOrDefault(key, ""))
                .map(Quotes::write)
                .collect(joining(" "))
                .replaceFirst("( '')++$", "");
        ChannelRules rules = new ChannelRules(new Definition(KIND, name, attributes), subject);
        return Action.doing(
                session -> rules.apply(action, session), Answer.of(8877, "QSpace channel authentication record set."));
    }

    private void apply(String action, SpaceSession session) {
        Optional<Definition> present = Catalog.find(session, KIND, rule.name())
                .map(ObjectReport::definition)
                .filter(found -> !SecurityAttributes.isVoid(found));
        if (action.equals("REMOVEALL")) {
            Catalog.list(session, KIND, "*").stream()
                    .map(ObjectReport::definition)
                    .filter(other -> Stream.of(PROFILE, "TYPE")
                            .allMatch(key -> Catalog.text(other, key).equals(Catalog.text(rule, key))))
                    .forEach(other -> delete(session, other));
        } else if (isList(subject)) {
            changeList(action, session, present);
        } else if (action.equals("REMOVE")) {
            present.ifPresent(found -> delete(session, found));
        } else if (action.equals("ADD") && present.isPresent()) {
            throw new Refusal(
                    8883, "Channel authentication record already exists.", "There is such a rule; add ACTION(REPLACE)");
        } else {
            Catalog.define(session, rule, Optional.empty(), true);
        }
    }

    private void changeList(String action, SpaceSession session, Optional<Definition> present) {
        Definition base = action.equals("REPLACE") ? rule : present.orElse(rule).with(rule.attributes());
        Set<String> members = new LinkedHashSet<>();
        present.filter(any -> !action.equals("REPLACE")).ifPresent(found -> members.addAll(membersOf(found)));
        if (action.equals("REMOVE")) {
            members.removeAll(membersOf(rule));
        } else {
            members.addAll(membersOf(rule));
        }
        if (members.isEmpty()) {
            present.ifPresent(found -> delete(session, found));
        } else {
            Catalog.define(session, base.with(Map.of(subject, String.join(",", members))), Optional.empty(), true);
        }
    }

    private List<String> membersOf(Definition definition) {
        return Catalog.items(Catalog.text(definition, subject));
    }

    private static boolean isList(String subject) {
        return subject.endsWith("LIST");
    }

    /** A rule that every space has cannot be deleted, so it is made to apply to nobody. */
    private static void delete(SpaceSession session, Definition rule) {
        if (Catalog.find(session, KIND, rule.name())
                .filter(ObjectReport::builtIn)
                .isPresent()) {
            String subject = SecurityAttributes.subjectOf(rule.get(SecurityAttributes.TYPE))
                    .name();
            Catalog.alter(session, new Definition(KIND, rule.name(), Map.of(subject, "")), false);
        } else {
            session.administer(new ObjectCommand.Delete(KIND, rule.name(), false, false));
        }
    }
}
