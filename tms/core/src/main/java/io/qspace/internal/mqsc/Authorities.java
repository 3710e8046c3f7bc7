package io.qspace.internal.mqsc;

import static io.qspace.internal.model.SecurityAttributes.AUTHLIST;
import static io.qspace.internal.model.SecurityAttributes.ENTITY;
import static io.qspace.internal.model.SecurityAttributes.ENTTYPE;
import static io.qspace.internal.model.SecurityAttributes.OBJTYPE;
import static io.qspace.internal.model.SecurityAttributes.PROFILE;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.mqsc.Answer.Field;
import io.qspace.internal.mqsc.Clause.Value;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.security.Grants;
import io.qspace.internal.security.Users;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** SET AUTHREC, DELETE AUTHREC and DISPLAY ENTAUTH. A record is an object whose name is made of its profile and whom it applies to. */
final class Authorities {
    private static final ObjectKind KIND = ObjectKind.AUTHORITY;
    private static final String HELD = "AUTHLIST";
    private static final Set<String> ADMINISTRATIVE = Set.of("CHG", "CLR", "DLT", "DSP", "CTRL", "CTRLX");
    private static final Set<String> COLLECTIVE = Set.of("ALL", "ALLADM", "ALLMQI", "NONE");

    private Authorities() {}

    static void enter(Commands.Table table) {
        table.add("SET", "AUTHREC", Authorities::set);
        table.add("DELETE", "AUTHREC", Authorities::delete);
        table.add("DISPLAY", "ENTAUTH", Authorities::displayEffective);
    }

    private static Action set(Clause object, Parameters parameters) {
        Definition record = identify(object, parameters, "PROFILE");
        Set<String> removed = authorities(record, parameters.take("AUTHRMV"));
        Set<String> added = authorities(record, parameters.take("AUTHADD"));
        Consumer<SpaceSession> work = session -> {
            Set<String> held = new TreeSet<>();
            Catalog.find(session, KIND, record.name())
                    .ifPresent(found -> held.addAll(Catalog.items(Catalog.text(found.definition(), HELD))));
            held.removeAll(removed);
            held.addAll(added);
            Catalog.define(session, record.with(Map.of(HELD, String.join(",", held))), Optional.empty(), true);
        };
        return Action.doing(work, Answer.of(8862, "QSpace authority record set."));
    }

    private static Action delete(Clause object, Parameters parameters) {
        String name = identify(object, parameters, "PROFILE").name();
        boolean mayBeMissing = parameters.saysYes("IGNSTATE");
        Consumer<SpaceSession> work = session -> {
            if (!mayBeMissing || Catalog.find(session, KIND, name).isPresent()) {
                session.administer(new ObjectCommand.Delete(KIND, name, false, false));
            }
        };
        return Action.doing(work, Answer.of(8863, "QSpace authority record deleted."));
    }

    /** Shows what a user or a group may do to one object, by all the records that bear on it. */
    private static Action displayEffective(Clause object, Parameters parameters) {
        Definition asked = identify(object, parameters, "OBJNAME");
        parameters.ignore("ALL", HELD, "ENTITY", "ENTTYPE");
        String type = asked.get(OBJTYPE);
        String name = asked.get(PROFILE);
        String entity = asked.get(ENTITY);
        boolean isGroup = asked.get(ENTTYPE).equals("GROUP");
        return Action.answering(session -> {
            Users users = new Users(Catalog.definitions(session, ObjectKind.USER));
            Grants grants = new Grants(
                    Catalog.definitions(session, KIND),
                    isGroup ? "" : entity,
                    isGroup ? List.of(entity) : users.groupsOf(entity));
            boolean mayDoAll = isGroup ? entity.equals(Users.ADMINISTRATORS) : users.isAdministrator(entity);
            Set<String> held = mayDoAll ? new TreeSet<>(authoritiesOf(type)) : grants.on(type, name);
            return List.of(new Answer(
                    "AMQ8866I",
                    "Display entity authority details.",
                    List.of(
                            new Field("OBJNAME", name, Shape.TEXT),
                            new Field("ENTITY", entity, Shape.TEXT),
                            new Field("ENTTYPE", asked.get(ENTTYPE), Shape.WORD),
                            new Field("OBJTYPE", type, Shape.WORD),
                            new Field(HELD, String.join(",", held), Shape.LIST))));
        });
    }

    private static Definition identify(Clause object, Parameters parameters, String nameKeyword) {
        object.requireBare();
        parameters.ignore("SERVCOMP");
        String type = Parameters.valueOf(parameters.require("OBJTYPE"), OBJTYPE);
        Optional<String> given = parameters.take(nameKeyword).map(clause -> Parameters.valueOf(clause, PROFILE));
        String profile = type.equals("QMGR")
                ? given.filter(Grants.CLASS::equalsIgnoreCase)
                        .map(any -> Grants.CLASS)
                        .orElse(Grants.SELF)
                : given.filter(text -> !text.isEmpty()).orElseThrow(() -> parameters.missing(nameKeyword));
        Optional<Clause> principal = parameters.take("PRINCIPAL");
        Optional<Clause> group = parameters.take("GROUP");
        if (principal.isPresent() && group.isPresent()) {
            throw group.get().error("PRINCIPAL and GROUP are both given; write a command for each");
        }
        Clause entity = principal.or(() -> group).orElseThrow(() -> parameters.missing("PRINCIPAL or GROUP"));
        Names.in(entity, KIND);
        return Grants.record(type, profile, entity.keyword(), Parameters.valueOf(entity, ENTITY));
    }

    /** Spells out ALL and its like, so that a later command can remove one of them. */
    private static Set<String> authorities(Definition record, Optional<Clause> clause) {
        Set<String> all = new TreeSet<>();
        List<String> ofType = authoritiesOf(Catalog.text(record, "OBJTYPE"));
        for (Value value : clause.map(Clause::list).orElse(List.of())) {
            String word = value.text().strip().toUpperCase(Locale.ROOT);
            if (!COLLECTIVE.contains(word)) {
                all.addAll(Catalog.items(Parameters.canonical(AUTHLIST, value)));
            } else if (!word.equals("NONE")) {
                ofType.stream()
                        .filter(each -> word.equals("ALL")
                                || (!each.equals("SYSTEM") && ADMINISTRATIVE.contains(each) == word.equals("ALLADM")))
                        .forEach(all::add);
            }
        }
        return all;
    }

    private static List<String> authoritiesOf(String type) {
        String beyondTheCommon = switch (type) {
            case "QUEUE" -> ",BROWSE,CLR,GET,INQ,PASSALL,PASSID,PUT,SET,SETALL,SETID";
            case "TOPIC" -> ",CLR,CTRL,PASSALL,PASSID,PUB,RESUME,SETALL,SETID,SUB";
            case "QMGR" -> ",ALTUSR,CONNECT,CTRL,INQ,SET,SETALL,SETID,SYSTEM";
            case "RQMNAME" -> ",PASSALL,PASSID,PUT,SETALL,SETID";
            case "CHANNEL" -> ",CTRL,CTRLX";
            case "LISTENER", "SERVICE" -> ",CTRL";
            case "PROCESS" -> ",INQ,SET";
            case "NAMELIST", "AUTHINFO" -> ",INQ";
            default -> "";
        };
        return Catalog.items("CHG,DLT,DSP" + beyondTheCommon);
    }
}
