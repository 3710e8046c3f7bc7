package io.qspace.internal.security;

import static io.qspace.internal.model.QueueAttributes.BOQNAME;
import static io.qspace.internal.model.QueueAttributes.TARGET;
import static io.qspace.internal.model.QueueAttributes.TARGTYPE;

import io.qspace.api.QueueDefinition;
import io.qspace.internal.model.BuiltIns;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.port.Authority;
import io.qspace.internal.port.ObjectCommand;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What changing objects asks of a user who is no administrator. Most kinds, and a few attributes, could be used to gain
 * other rights, to divert others' messages or to run a program; those are for administrators, whatever the records say.
 */
record ChangeRules(Rights rights) {
    private static final Set<ObjectKind> DELEGABLE =
            Set.of(ObjectKind.LOCAL_QUEUE, ObjectKind.MODEL_QUEUE, ObjectKind.ALIAS_QUEUE, ObjectKind.NAMELIST);

    private static final List<String> FAR_REACHING = List.of(
            "USAGE",
            "CLUSTER",
            "CLUSNL",
            "CLCHNAME",
            "INITQ",
            "PROCESS",
            "TRIGDATA",
            "THRCMD",
            "NPTHRCMD",
            "STREAMQ",
            "TARGTYPE");

    void check(ObjectCommand.OnObject command) {
        if (command instanceof ObjectCommand.Define define) {
            define(Schema.canonical(define.definition()), define.like());
        } else if (command instanceof ObjectCommand.Alter alter) {
            alter(Schema.canonical(alter.changes()));
        } else if (command instanceof ObjectCommand.Delete delete) {
            delete(delete.kind(), delete.name());
        } else if (command instanceof ObjectCommand.Clear clear) {
            new Destinations(rights).requireToRead(Authority.CLR, clear.queue());
        } else if (command instanceof ObjectCommand.CreateDynamicQueue create) {
            createDynamic(create);
        } else {
            throw rights.onlyAdministratorsMay(
                    "give the command " + command.getClass().getSimpleName());
        }
    }

    void define(QueueDefinition queue) {
        define(
                Definition.of(ObjectKind.LOCAL_QUEUE, queue.name())
                        .with(BOQNAME, queue.errorQueue().orElse("")),
                Optional.empty());
    }

    private void define(Definition given, Optional<String> like) {
        requireDelegable(given.kind(), given.name());
        Optional<Definition> existing = rights.facts.find(given.kind(), given.name());
        if (existing.isPresent()) {
            rights.require(Authority.CHG, given.kind(), given.name());
        } else {
            rights.requireToCreate(given.kind(), given.name());
        }
        like.ifPresent(other -> rights.require(Authority.DSP, given.kind(), other));
        Map<String, String> inherited = like.flatMap(other -> rights.facts.find(given.kind(), other))
                .map(Definition::attributes)
                .orElse(Map.of());
        Definition blank = Definition.of(given.kind(), given.name());
        requireWithinReach(existing.orElse(blank), blank.with(inherited).with(given.attributes()));
    }

    private void alter(Definition changes) {
        requireDelegable(changes.kind(), changes.name());
        rights.require(Authority.CHG, changes.kind(), changes.name());
        Definition before =
                rights.facts.find(changes.kind(), changes.name()).orElse(Definition.of(changes.kind(), changes.name()));
        requireWithinReach(before, before.with(changes.attributes()));
    }

    private void delete(ObjectKind kind, String name) {
        if (kind == ObjectKind.SUBSCRIPTION) {
            rights.facts.find(kind, name).ifPresent(rights::requireToUse);
        } else {
            requireDelegable(kind, name);
            rights.require(Authority.DLT, kind, name);
        }
    }

    /** A name of the caller's choosing may be one that others expect to find, so it must be the caller's by a profile. */
    private void createDynamic(ObjectCommand.CreateDynamicQueue create) {
        rights.require(Authority.GET, ObjectKind.MODEL_QUEUE, create.model());
        if (!create.name().endsWith("*")) {
            rights.require(Authority.GET, ObjectKind.LOCAL_QUEUE, create.name());
        }
    }

    private void requireDelegable(ObjectKind kind, String name) {
        if (!DELEGABLE.contains(kind)
                || BuiltIns.ALL.stream()
                        .anyMatch(each -> each.kind() == kind && each.name().equals(name))) {
            throw rights.onlyAdministratorsMay(
                    "change " + Definition.of(kind, Denials.cite(name)).title());
        }
    }

    private void requireWithinReach(Definition before, Definition after) {
        Map<String, String> was = Schema.displayed(before).attributes();
        Map<String, String> now = Schema.displayed(after).attributes();
        for (String attribute : FAR_REACHING) {
            if (!now.getOrDefault(attribute, "").equals(was.getOrDefault(attribute, ""))) {
                throw rights.onlyAdministratorsMay("set a queue's " + attribute);
            }
        }
        Destinations destinations = new Destinations(rights);
        if (!after.get(BOQNAME).isEmpty() && !after.get(BOQNAME).equals(before.get(BOQNAME))) {
            destinations.requireToPointAt(after.get(BOQNAME));
        }
        if (!after.get(TARGET).isEmpty() && !after.get(TARGET).equals(before.get(TARGET))) {
            if (!after.get(TARGTYPE).equals("QUEUE")) {
                throw rights.onlyAdministratorsMay("point an alias at a topic");
            }
            // Whoever has rights on an alias needs none on its target.
            destinations.requireToPointAt(after.get(TARGET));
            destinations.requireToRead(Authority.GET, after.get(TARGET));
        }
    }
}
