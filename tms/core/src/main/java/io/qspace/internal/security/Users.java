package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.GROUPS;
import static io.qspace.internal.model.SecurityAttributes.PASSWORD;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.port.ObjectCommand;
import io.qspace.internal.port.SpaceSession;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A space's users and their groups at one moment. A group exists by having members. */
public final class Users {
    /** The group of administrators, and a user name that is one without a definition, as in IBM MQ. */
    public static final String ADMINISTRATORS = "mqm";

    private final Map<String, User> byName = new HashMap<>();

    private record User(List<String> groups, Optional<String> hash) {}

    public Users(List<Definition> definitions) {
        for (Definition user : definitions) {
            Optional<String> hash = Optional.of(user.get(PASSWORD)).filter(text -> !text.isEmpty());
            byName.put(user.name(), new User(user.get(GROUPS), hash));
        }
    }

    /** Tells whether anyone could connect to a session's space with a password. */
    public static boolean anyHasPassword(SpaceSession session) {
        return session.administer(new ObjectCommand.Inquire(ObjectKind.USER, "*")).objects().stream()
                .anyMatch(user -> !user.definition().get(PASSWORD).isEmpty());
    }

    public List<String> groupsOf(String name) {
        User user = byName.get(name);
        return user == null ? List.of() : user.groups();
    }

    public boolean isAdministrator(String name) {
        return name.equals(ADMINISTRATORS) || groupsOf(name).contains(ADMINISTRATORS);
    }

    boolean isEmpty() {
        return byName.isEmpty();
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    Optional<String> hashOf(String name) {
        return Optional.ofNullable(byName.get(name)).flatMap(User::hash);
    }

    boolean hasAdministratorWithPassword() {
        return byName.keySet().stream()
                .anyMatch(name -> isAdministrator(name) && hashOf(name).isPresent());
    }
}
