package io.qspace.internal.mqsc;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectAttributes;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.Subtypes;
import io.qspace.internal.port.ObjectCommand;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** DEFINE, ALTER, DELETE and CLEAR. */
final class Changes {
    private Changes() {}

    static void enter(Commands.Table table) {
        for (ObjectType type : ObjectType.values()) {
            table.add("ALTER", type.name(), (object, parameters) -> alter(type, object, parameters));
            if (type != ObjectType.QMGR) {
                table.add("DEFINE", type.name(), (object, parameters) -> define(type, object, parameters));
                table.add("DELETE", type.name(), (object, parameters) -> delete(type, object, parameters));
            }
        }
        table.add("CLEAR", "QLOCAL", Changes::clear);
    }

    private static Action define(ObjectType type, Clause object, Parameters parameters) {
        ObjectKind kind = kindOf(type, parameters);
        String name = parameters.isSet(Names.ANY) ? Names.ofOne(object, kind) : Names.ofNew(object, kind);
        Optional<String> like = parameters.take("LIKE").map(clause -> Names.ofOne(clause, kind));
        boolean replace = parameters.isSet("REPLACE");
        parameters.isSet("FORCE");
        Definition given = new Definition(kind, name, parameters.attributes(kind));
        parameters.finish();
        Subtypes.attributeOf(kind)
                .filter(subtype -> !given.attributes().containsKey(subtype))
                .ifPresent(subtype -> {
                    throw parameters.missing(subtype);
                });
        if (type == ObjectType.TOPIC && like.isEmpty() && !given.has(ObjectAttributes.TOPICSTR)) {
            throw parameters.missing(ObjectAttributes.TOPICSTR.name());
        }
        Action action = Action.doing(session -> Catalog.define(session, given, like, replace), type.created());
        return warned(action, type, given);
    }

    private static Action alter(ObjectType type, Clause object, Parameters parameters) {
        ObjectKind kind = kindOf(type, parameters);
        if (type == ObjectType.QMGR) {
            object.requireBare();
        }
        String name = type == ObjectType.QMGR ? "" : Names.ofOne(object, kind);
        boolean force = parameters.isSet("FORCE");
        Definition changes = new Definition(kind, name, parameters.attributes(kind));
        return warned(Action.doing(session -> Catalog.alter(session, changes, force), type.changed()), type, changes);
    }

    private static Action delete(ObjectType type, Clause object, Parameters parameters) {
        String name = Names.ofOne(object, type.kind);
        boolean purge = type == ObjectType.QLOCAL && parameters.isSet("PURGE");
        boolean force = parameters.isSet("FORCE");
        boolean mayBeMissing = parameters.saysYes("IGNSTATE");
        Optional<String> channelTable = type == ObjectType.CHANNEL
                ? parameters.take("CHLTABLE").map(clause -> clause.word("QMGRTBL", "CLNTTBL"))
                : Optional.empty();
        List<ObjectKind> kinds = channelTable
                .map(table -> List.of(table.equals("CLNTTBL") ? ObjectKind.CLIENT_CHANNEL : ObjectKind.CHANNEL))
                .orElse(type.kinds());
        parameters.ignore("AUTHREC", "CMDSCOPE", "QSGDISP");
        return Action.doing(
                session -> {
                    Optional<ObjectKind> found = kinds.stream()
                            .filter(kind -> Catalog.find(session, kind, name).isPresent())
                            .findFirst();
                    if (found.isPresent() || !mayBeMissing) {
                        session.administer(new ObjectCommand.Delete(found.orElse(kinds.get(0)), name, purge, force));
                    }
                },
                type.deleted());
    }

    private static Action clear(Clause object, Parameters parameters) {
        ObjectCommand.Clear clear = new ObjectCommand.Clear(Names.ofOne(object, ObjectKind.LOCAL_QUEUE));
        parameters.ignore("CMDSCOPE", "QSGDISP");
        return Action.doing(session -> session.administer(clear), Answer.of(8022, "QSpace queue cleared."));
    }

    private static ObjectKind kindOf(ObjectType type, Parameters parameters) {
        parameters.ignore("CMDSCOPE");
        boolean client = type == ObjectType.CHANNEL
                && parameters
                        .peek("CHLTYPE")
                        .filter(clause -> clause.value().text().strip().equalsIgnoreCase("CLNTCONN"))
                        .isPresent();
        return client ? ObjectKind.CLIENT_CHANNEL : type.kind;
    }

    private static Action warned(Action action, ObjectType type, Definition given) {
        if (type.dormancy().isPresent()) {
            return action.warning("The " + given.kind().noun() + " is kept, and has no effect: "
                    + type.dormancy().get());
        }
        if (given.kind() == ObjectKind.CHANNEL && Catalog.text(given, "CHLTYPE").matches("AMQP|MQTT")) {
            return action.warning("The channel is kept, and has no effect: a space speaks only its own protocol");
        }
        Set<String> inert = new TreeSet<>(Schema.inertIn(given));
        return inert.isEmpty()
                ? action
                : action.warning(String.join(", ", inert)
                        + (inert.size() == 1 ? " is kept, and has" : " are kept, and have") + " no effect");
    }
}
