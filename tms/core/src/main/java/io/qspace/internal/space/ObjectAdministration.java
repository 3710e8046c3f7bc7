package io.qspace.internal.space;

import static io.qspace.internal.model.ObjectAttributes.DEST;
import static io.qspace.internal.model.ObjectAttributes.TOPICOBJ;
import static io.qspace.internal.model.ObjectAttributes.TOPICSTR;
import static io.qspace.internal.model.QueueAttributes.DEFTYPE;
import static io.qspace.internal.model.QueueAttributes.PAUSED;
import static io.qspace.internal.model.QueueAttributes.SHARE;
import static io.qspace.internal.model.SecurityAttributes.PASSWORD;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Attribute;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.QueueAttributes.Origin;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.SpaceInserts;
import io.qspace.internal.port.Command.QueueStatus;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.ObjectCommand.ObjectReport;
import io.qspace.internal.security.Passwords;
import io.qspace.internal.state.Definitions;
import io.qspace.internal.state.Definitions.Stored;
import io.qspace.internal.state.QueueState;
import io.qspace.internal.state.Tally;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Defines, alters, deletes and describes objects for one principal. */
final class ObjectAdministration {
    private final Engine engine;
    private final Catalog catalog;
    private final Definitions definitions;
    private final String principal;

    ObjectAdministration(Engine engine, String principal) {
        this.engine = engine;
        this.catalog = engine.catalog;
        this.definitions = engine.state.definitions();
        this.principal = principal;
    }

    ObjectReport define(ObjectCommand.Define command) {
        Definition given = asStored(command.definition());
        catalog.revise(principal, revision -> {
            Stored existing = definitions.named(given.kind(), given.name()).orElse(null);
            if (existing != null && !(command.replace() && existing.persistent())) {
                throw new QSpaceException(
                        Reason.OBJECT_EXISTS,
                        "The space has " + existing.definition().title()
                                + " already; alter or replace it, or choose another name");
            }
            Map<String, String> inherited = command.like()
                    .or(() -> BuiltIns.templateOf(given))
                    .map(like ->
                            catalog.require(given.kind(), like).definition().heritable())
                    .orElse(Map.of());
            Stored replaced = existing == null ? null : catalog.require(given.kind(), given.name());
            Definition whole = new Definition(given.kind(), given.name(), inherited).with(given.attributes());
            return write(
                    replaced,
                    withOrigin(withPause(withPassword(whole, replaced), replaced), given, replaced),
                    revision);
        });
        return describe(given.kind(), given.name());
    }

    ObjectReport alter(ObjectCommand.Alter command) {
        Definition changes = asStored(command.changes());
        catalog.revise(principal, revision -> {
            Stored object = catalog.require(changes.kind(), changes.name());
            Definition altered = withOrigin(object.definition().with(changes.attributes()), changes, object);
            QueueState queue = definitions.queue(object.id()).orElse(null);
            if (queue != null
                    && !command.force()
                    && !altered.get(SHARE)
                    && queue.definition().get(SHARE)
                    && engine.handles.inputSessions(queue) > 1) {
                throw new QSpaceException(
                        Reason.QUEUE_IN_USE,
                        "Queue " + queue.name() + " has several readers; close them, or force the change");
            }
            if (altered.kind() == ObjectKind.SUBSCRIPTION && !BuiltIns.isBuiltIn(object.id())) {
                return engine.topics.define(object, altered, revision);
            }
            requireOwnTopicString(object, altered);
            revision.alter(object, altered);
            return altered;
        });
        return describe(changes.kind(), changes.name());
    }

    QueueState setPaused(String name, boolean paused) {
        alter(new ObjectCommand.Alter(
                Definition.of(ObjectKind.LOCAL_QUEUE, name).with(PAUSED, paused), false));
        return catalog.requireLocal(name);
    }

    ObjectReport delete(ObjectCommand.Delete command) {
        return catalog.revise(principal, revision -> {
            Stored object = catalog.require(command.kind(), command.name());
            if (BuiltIns.isBuiltIn(object.id())) {
                throw new QSpaceException(
                        Reason.INVALID_NAME,
                        "Every space has " + object.definition().title()
                                + ", so it cannot be deleted; alter it instead");
            }
            requireUnsubscribed(object.definition());
            if (command.kind() == ObjectKind.CHANNEL) {
                engine.shipments.requireDeletable(command.name());
            }
            definitions.queue(object.id()).ifPresent(queue -> requireDeletable(queue, command));
            if (command.kind() == ObjectKind.SUBSCRIPTION) {
                engine.topics.delete(object, revision);
            } else {
                revision.delete(object);
            }
            return report(object);
        });
    }

    ObjectCommand.ObjectReports inquire(ObjectCommand.Inquire command) {
        record Found(Stored object, Map<String, String> status) {}
        List<Found> found = engine.guard.call(() -> (command.pattern().endsWith("*")
                        ? definitions.ofKind(command.kind())
                        : definitions.named(command.kind(), command.pattern()).stream())
                .filter(object -> object.definition().kind() == command.kind()
                        && Schema.matches(command.pattern(), object.definition().name()))
                .map(object -> new Found(object, statusOf(object)))
                .toList());
        return new ObjectCommand.ObjectReports(found.stream()
                .sorted(Comparator.comparing(each -> each.object().definition().name()))
                .map(each -> report(each.object(), each.status()))
                .toList());
    }

    ObjectReport describe(ObjectKind kind, String name) {
        return engine.guard.call(() -> report(catalog.require(kind, name)));
    }

    private Definition asStored(Definition given) {
        return Passwords.hashedIn(
                SpaceInserts.filledIn(Schema.canonical(given), engine.identity().name()));
    }

    private Definition write(@Nullable Stored existing, Definition definition, Revision revision) {
        if (definition.kind() == ObjectKind.SUBSCRIPTION && (existing == null || !BuiltIns.isBuiltIn(existing.id()))) {
            return engine.topics.define(existing, definition, revision);
        }
        requireOwnTopicString(existing, definition);
        if (existing != null) {
            revision.replace(existing, definition);
        } else if (definition.kind() == ObjectKind.SPACE
                || QueueStatus.isTemporary(definition.name())
                || Topics.isManaged(definition.name())) {
            throw new QSpaceException(
                    Reason.INVALID_NAME,
                    "Only the space gives out names such as '" + definition.name() + "'; choose another");
        } else {
            revision.create(definition, true);
        }
        return definition;
    }

    /** A dump has no passwords, and loading it again must not shut every user out. */
    private static Definition withPassword(Definition whole, @Nullable Stored replaced) {
        return whole.kind() == ObjectKind.USER
                        && replaced != null
                        && !whole.has(PASSWORD)
                        && replaced.definition().has(PASSWORD)
                ? whole.with(PASSWORD, replaced.definition().get(PASSWORD))
                : whole;
    }

    /** A start script that runs again must not undo an operator's pause. */
    private static Definition withPause(Definition whole, @Nullable Stored replaced) {
        return replaced != null && replaced.definition().get(PAUSED) && !whole.has(PAUSED)
                ? whole.with(PAUSED, true)
                : whole;
    }

    /** A local queue's origin is a fact: it is neither inherited nor changed, though a dump may restate a durable one. */
    private static Definition withOrigin(Definition whole, Definition given, @Nullable Stored existing) {
        if (whole.kind() != ObjectKind.LOCAL_QUEUE) {
            return whole;
        }
        Origin origin = existing != null ? existing.definition().get(DEFTYPE) : given.get(DEFTYPE);
        if (given.has(DEFTYPE)
                && (given.get(DEFTYPE) == Origin.TEMPDYN) != (existing != null && origin == Origin.TEMPDYN)) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "Queue " + whole.name() + " is temporary only if it was made from a model; leave DEFTYPE out");
        }
        return whole.get(DEFTYPE) == origin ? whole : whole.with(DEFTYPE, origin);
    }

    /** Subscriptions and inheritance go by a topic object's string, so it is unique and never changes. */
    private void requireOwnTopicString(@Nullable Stored existing, Definition topic) {
        if (topic.kind() != ObjectKind.TOPIC) {
            return;
        }
        if (existing != null && !existing.definition().get(TOPICSTR).equals(topic.get(TOPICSTR))) {
            throw new QSpaceException(
                    Reason.INVALID_ARGUMENT,
                    "The TOPICSTR of topic " + topic.name() + " cannot change; delete the topic and define it again");
        }
        // A dump of MQ has system topics with no string. They govern nothing.
        boolean placeholder = topic.get(TOPICSTR).isEmpty() && topic.name().startsWith(Catalog.RESERVED_PREFIX);
        if (existing == null && !placeholder) {
            Topics.requireName(topic.get(TOPICSTR));
            definitions.topics().nodeAt(topic.get(TOPICSTR)).ifPresent(other -> {
                throw new QSpaceException(
                        Reason.OBJECT_EXISTS, "Topic " + other.name() + " has this TOPICSTR already; alter that one");
            });
        }
    }

    private void requireUnsubscribed(Definition object) {
        Attribute<String> reference = object.kind() == ObjectKind.TOPIC ? TOPICOBJ : DEST;
        if (object.kind() == ObjectKind.TOPIC || object.kind().isQueue()) {
            definitions
                    .ofKind(ObjectKind.SUBSCRIPTION)
                    .map(Stored::definition)
                    .filter(each -> each.get(reference).equals(object.name()))
                    .findFirst()
                    .ifPresent(user -> {
                        throw new QSpaceException(
                                Reason.QUEUE_IN_USE,
                                "Subscription " + user.name() + " needs " + object.title()
                                        + "; delete the subscription first");
                    });
        }
    }

    private void requireDeletable(QueueState queue, ObjectCommand.Delete command) {
        if (!command.force() || !queue.isTemporary()) {
            engine.handles.requireIdle(queue, command.force());
        }
        if (!command.purge() && queue.depth() > 0) {
            throw new QSpaceException(
                    Reason.QUEUE_NOT_EMPTY,
                    "Queue %s holds %d messages; consume them, or purge it".formatted(queue.name(), queue.depth()));
        }
    }

    private ObjectReport report(Stored object) {
        return report(object, statusOf(object));
    }

    private static ObjectReport report(Stored object, Map<String, String> status) {
        return new ObjectReport(Schema.displayed(object.definition()), status, BuiltIns.isBuiltIn(object.id()));
    }

    private Map<String, String> statusOf(Stored object) {
        if (object.definition().kind() == ObjectKind.SPACE) {
            return Map.of(
                    "QMNAME",
                    engine.identity().name(),
                    "QMID",
                    engine.identity().id().toString());
        }
        return definitions.queue(object.id()).map(this::statusOf).orElse(Map.of());
    }

    private Map<String, String> statusOf(QueueState queue) {
        Tally tally = queue.tally();
        Map<String, String> status = new TreeMap<>();
        Map.of(
                        "CURDEPTH",
                        tally.depth(),
                        "IPPROCS",
                        engine.handles.inputs(queue),
                        "OPPROCS",
                        engine.handles.outputs(queue),
                        "UNCOM",
                        tally.reserved() + tally.taken(),
                        "CURBYTES",
                        tally.bytes(true),
                        "NPDEPTH",
                        tally.nonPersistent(),
                        "NPBYTES",
                        tally.bytes(false))
                .forEach((name, count) -> status.put(name, count.toString()));
        return status;
    }
}
