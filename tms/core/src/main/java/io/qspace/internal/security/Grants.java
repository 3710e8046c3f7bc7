package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.AUTHLIST;
import static io.qspace.internal.model.SecurityAttributes.ENTITY;
import static io.qspace.internal.model.SecurityAttributes.ENTTYPE;
import static io.qspace.internal.model.SecurityAttributes.OBJTYPE;
import static io.qspace.internal.model.SecurityAttributes.PROFILE;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The authority records of a user and of some groups. Each of those has, on an object, what its most specific profile
 * gives; and the user has all of that.
 */
public final class Grants {
    /** The profile of the space itself. */
    public static final String SELF = "self";

    /** The profile that stands for a whole type, for the right to create. */
    public static final String CLASS = "@class";

    private static final String SYSTEM = "SYSTEM.";
    private static final Set<String> ONLY_LOOKING = Set.of("DSP", "INQ");

    /** A list for each user or group, with its most specific profile first. */
    private final Collection<List<Grant>> byEntity;

    private record Grant(String entity, String type, Profile profile, List<String> authorities) {}

    /** Picks out the records of a user, who may be empty for none, and of groups. */
    public Grants(List<Definition> records, String user, List<String> groups) {
        Map<String, List<Grant>> grouped = records.stream()
                .filter(each -> each.get(ENTTYPE).equals("GROUP")
                        ? groups.contains(each.get(ENTITY))
                        : user.equals(each.get(ENTITY)))
                .map(each -> new Grant(
                        each.get(ENTTYPE) + " " + each.get(ENTITY),
                        each.get(OBJTYPE),
                        Profile.ofObjects(each.get(PROFILE)),
                        each.get(AUTHLIST)))
                .sorted(Comparator.comparing(Grant::profile, Profile.MOST_SPECIFIC_FIRST))
                .collect(groupingBy(Grant::entity));
        byEntity = grouped.values();
    }

    /** Returns a record that grants nothing yet. Its name is made of its profile and whom it applies to. */
    public static Definition record(String type, String profile, String entityType, String entity) {
        String name = Stream.of(type, profile, entityType, entity)
                .map(part -> "'" + part.replace("'", "''") + "'")
                .collect(joining(" "));
        return Definition.of(ObjectKind.AUTHORITY, name)
                .with(OBJTYPE, type)
                .with(PROFILE, profile)
                .with(ENTTYPE, entityType)
                .with(ENTITY, entity);
    }

    /** Returns the authorities on an object of an OBJTYPE, or on {@link #SELF} or {@link #CLASS}. */
    public Set<String> on(String type, String name) {
        Set<String> held = new TreeSet<>();
        for (List<Grant> grants : byEntity) {
            grants.stream()
                    .filter(grant -> grant.type().equals(type) && covers(grant.profile(), name))
                    .findFirst()
                    .ifPresent(grant -> effective(grant, name).forEach(held::add));
        }
        return held;
    }

    private static boolean covers(Profile profile, String name) {
        return name.equals(CLASS) ? profile.text().equalsIgnoreCase(CLASS) : profile.covers(name);
    }

    /** Whoever is given all queues is not meant to have the command queue, the error queue or the audit trail. */
    private static Stream<String> effective(Grant grant, String name) {
        boolean unintended = grant.type().equals("QUEUE")
                && name.startsWith(SYSTEM)
                && !grant.profile().text().startsWith(SYSTEM);
        return grant.authorities().stream().filter(each -> !unintended || ONLY_LOOKING.contains(each));
    }
}
