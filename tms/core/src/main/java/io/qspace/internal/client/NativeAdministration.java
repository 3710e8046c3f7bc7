package io.qspace.internal.client;

import static io.qspace.internal.client.NativeQueues.given;

import io.qspace.api.Administration;
import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.mqsc.Catalog;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.port.SpaceSession;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Translates {@link Administration} to the port's commands. */
public final class NativeAdministration implements Administration {
    private final Supplier<SpaceSession> session;

    /** Asks for the session at each call, since a container may give a connection another. */
    public NativeAdministration(Supplier<SpaceSession> session) {
        this.session = session;
    }

    @Override
    public List<String> names(ObjectType type, String pattern) {
        return Catalog.list(session.get(), kindOf(type), given(pattern, "pattern")).stream()
                .map(report -> report.definition().name())
                .toList();
    }

    @Override
    public Map<String, String> inquire(ObjectType type, String name) {
        Definition wanted = definition(type, name, Map.of());
        ObjectReport report = Catalog.find(session.get(), wanted.kind(), name)
                .orElseThrow(() -> new QSpaceException(
                        wanted.kind().isQueue() ? Reason.UNKNOWN_QUEUE : Reason.UNKNOWN_OBJECT,
                        "There is no " + wanted.title() + "; check its name and type"));
        return report.definition().with(report.status()).attributes();
    }

    @Override
    public void define(ObjectType type, String name, Map<String, String> attributes) {
        Catalog.define(session.get(), definition(type, name, attributes), Optional.empty(), false);
    }

    @Override
    public void set(ObjectType type, String name, Map<String, String> attributes) {
        Catalog.alter(session.get(), definition(type, name, attributes), false);
    }

    @Override
    public void delete(ObjectType type, String name) {
        Definition doomed = definition(type, name, Map.of());
        session.get().administer(new ObjectCommand.Delete(doomed.kind(), name, false, false));
    }

    private static Definition definition(ObjectType type, String name, Map<String, String> attributes) {
        given(attributes, "map of attributes")
                .forEach((attribute, value) -> given(value, "value of " + given(attribute, "name of an attribute")));
        if (!given(name, "name").isEmpty() && type == ObjectType.QMGR) {
            throw new QSpaceException(
                    Reason.INVALID_NAME, "QMGR is always this space, and not " + name + "; give an empty name");
        }
        return Schema.canonical(new Definition(kindOf(type), name, attributes));
    }

    private static ObjectKind kindOf(ObjectType type) {
        return ObjectKind.withKeyword(given(type, "type").name()).orElseThrow();
    }
}
