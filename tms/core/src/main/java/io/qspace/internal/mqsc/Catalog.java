package io.qspace.internal.mqsc;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.ChannelSettings;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.Subtypes;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Optional;

/** Finds and changes objects, for MQSC and the Java API alike. */
public final class Catalog {
    private Catalog() {}

    public static List<ObjectReport> list(SpaceSession session, ObjectKind kind, String pattern) {
        return session.administer(new ObjectCommand.Inquire(kind, pattern)).objects();
    }

    public static List<Definition> definitions(SpaceSession session, ObjectKind kind) {
        return list(session, kind, "*").stream().map(ObjectReport::definition).toList();
    }

    /** Finds an object by its very name, even if that ends as a pattern does. */
    public static Optional<ObjectReport> find(SpaceSession session, ObjectKind kind, String name) {
        return list(session, kind, name).stream()
                .filter(report -> report.definition().name().equals(name))
                .findFirst();
    }

    public static void define(SpaceSession session, Definition given, Optional<String> like, boolean replace) {
        Definition definition = checked(session, given);
        session.administer(new ObjectCommand.Define(definition, like, replace));
    }

    public static void alter(SpaceSession session, Definition changes, boolean force) {
        session.administer(new ObjectCommand.Alter(checked(session, changes), force));
    }

    private static Definition checked(SpaceSession session, Definition given) {
        Definition definition = Schema.canonical(given);
        Subtypes.attributeOf(definition.kind()).ifPresent(subtype -> requireSame(session, definition, subtype));
        ChannelSettings.exitIn(definition).ifPresent(cause -> {
            throw new QSpaceException(Reason.INVALID_ARGUMENT, "Cannot set up " + definition.title() + ": " + cause);
        });
        return definition;
    }

    private static void requireSame(SpaceSession session, Definition given, String subtype) {
        String wanted = text(given, subtype);
        String present = find(session, given.kind(), given.name())
                .map(found -> text(found.definition(), subtype))
                .orElse(wanted);
        if (!wanted.isEmpty() && !wanted.equals(present)) {
            throw new QSpaceException(
                    Reason.WRONG_OBJECT_TYPE,
                    "The %s has %s(%s), which cannot change; delete it first"
                            .formatted(given.title(), subtype, present));
        }
    }

    /** Returns an attribute as it is stored, or nothing if it is not set. */
    static String text(Definition definition, String attribute) {
        return definition.attributes().getOrDefault(attribute, "");
    }

    static List<String> items(String list) {
        return list.isEmpty() ? List.of() : List.of(list.split(",", -1));
    }
}
