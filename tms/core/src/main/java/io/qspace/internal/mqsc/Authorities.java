package io.qspace.internal.mqsc;

import static java.util.stream.Collectors.joining;

import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.mqsc.Clause.Value;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** SET AUTHREC and DELETE AUTHREC. A record is an object whose name is made of its profile and whom it applies to. */
final class Authorities {
    static final List<String> IDENTITY = List.of("OBJTYPE", "PROFILE", "ENTTYPE", "ENTITY");

    private static final ObjectKind KIND = ObjectKind.AUTHORITY;
    private static final String HELD = "AUTHLIST";
    private static final String WARNING = "Authority records are kept, and have no effect: " + Controls.NO_USERS;
    private static final Set<String> ADMINISTRATIVE = Set.of("CHG", "CLR", "DLT", "DSP", "CTRL", "CTRLX");
    private static final Set<String> COLLECTIVE = Set.of("ALL", "ALLADM", "ALLMQI", "NONE");

    private Authorities() {}

    static void enter(Commands.Table table) {
        table.add("SET", "AUTHREC", Authorities::set);
        table.add("DELETE", "AUTHREC", Authorities::delete);
    }

    private static Action set(Clause object, Parameters parameters) {
        Definition record = identify(object, parameters);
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
        return Action.doing(work, Answer.of(8862, "QSpace authority record set."))
                .warning(WARNING);
    }

    private static Action delete(Clause object, Parameters parameters) {
        String name = identify(object, parameters).name();
        boolean mayBeMissing = parameters.saysYes("IGNSTATE");
        Consumer<SpaceSession> work = session -> {
            if (!mayBeMissing || Catalog.find(session, KIND, name).isPresent()) {
                session.administer(new ObjectCommand.Delete(KIND, name, false, false));
            }
        };
        return Action.doing(work, Answer.of(8863, "QSpace authority record deleted."));
    }

    private static Definition identify(Clause object, Parameters parameters) {
        object.requireBare();
        parameters.ignore("SERVCOMP");
        String type = Parameters.valueOf(parameters.require("OBJTYPE"), attribute("OBJTYPE"));
        Optional<String> given =
                parameters.take("PROFILE").map(clause -> Parameters.valueOf(clause, attribute("PROFILE")));
        String profile = type.equals("QMGR")
                ? given.filter("@class"::equalsIgnoreCase).map(any -> "@class").orElse("self")
                : given.filter(text -> !text.isEmpty()).orElseThrow(() -> parameters.missing("PROFILE"));
        Optional<Clause> principal = parameters.take("PRINCIPAL");
        Optional<Clause> group = parameters.take("GROUP");
        if (principal.isPresent() && group.isPresent()) {
            throw group.get().error("PRINCIPAL and GROUP are both given; write a command for each");
        }
        Clause entity = principal.or(() -> group).orElseThrow(() -> parameters.missing("PRINCIPAL or GROUP"));
        Names.in(entity, KIND);
        Map<String, String> attributes = Map.of(
                "OBJTYPE",
                type,
                "PROFILE",
                profile,
                "ENTTYPE",
                entity.keyword(),
                "ENTITY",
                Parameters.valueOf(entity, attribute("ENTITY")));
        return new Definition(
                KIND, IDENTITY.stream().map(attributes::get).map(Quotes::write).collect(joining(" ")), attributes);
    }

    /** Spells out ALL and its like, so that a later command can remove one of them. */
    private static Set<String> authorities(Definition record, Optional<Clause> clause) {
        Set<String> all = new TreeSet<>();
        List<String> ofType = authoritiesOf(Catalog.text(record, "OBJTYPE"));
        for (Value value : clause.map(Clause::list).orElse(List.of())) {
            String word = value.text().strip().toUpperCase(Locale.ROOT);
            if (!COLLECTIVE.contains(word)) {
                all.addAll(Catalog.items(Parameters.canonical(attribute(HELD), value)));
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

    private static Attribute<?> attribute(String name) {
        return Objects.requireNonNull(Schema.attributesOf(KIND).get(name));
    }
}
