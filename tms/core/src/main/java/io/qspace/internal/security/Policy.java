package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.CHCKCLNT;
import static io.qspace.internal.model.SecurityAttributes.CHCKLOCL;
import static io.qspace.internal.model.SecurityAttributes.CHLAUTH;
import static io.qspace.internal.model.SecurityAttributes.CONNAUTH;
import static io.qspace.internal.model.SecurityAttributes.FAILDLAY;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.SecurityAttributes.Check;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * The objects that govern access, as they were at one moment.
 *
 * @param authentication the object that CONNAUTH names, or what stands in for it
 * @param channelRules none while the space has CHLAUTH(DISABLED)
 */
record Policy(
        long edition, Users users, List<Definition> records, Definition authentication, List<Definition> channelRules) {
    static Policy of(long edition, Function<ObjectKind, List<Definition>> objects) {
        Definition space = objects.apply(ObjectKind.SPACE).get(0);
        return new Policy(
                edition,
                new Users(objects.apply(ObjectKind.USER)),
                objects.apply(ObjectKind.AUTHORITY),
                authentication(space.get(CONNAUTH), objects.apply(ObjectKind.AUTHENTICATION)),
                space.get(CHLAUTH) ? objects.apply(ObjectKind.CHANNEL_RULE) : List.of());
    }

    /** Tells whether someone has said who may do what. Until then, whoever is let in may do anything. */
    boolean isSecured() {
        return !users.isEmpty() || !records.isEmpty();
    }

    Grants grantsOf(String user) {
        return new Grants(records, user, users.groupsOf(user));
    }

    /** Keeps a caller who has given a wrong password waiting. */
    void delayRefusal() {
        try {
            TimeUnit.SECONDS.sleep(authentication.get(FAILDLAY));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** A dump names its CONNAUTH before it defines it. Meanwhile, every client needs a password. */
    private static Definition authentication(String name, List<Definition> all) {
        Definition standIn = Definition.of(ObjectKind.AUTHENTICATION, name);
        if (name.isEmpty()) {
            return standIn.with(CHCKCLNT, Check.NONE).with(CHCKLOCL, Check.NONE);
        }
        return all.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElse(standIn.with(CHCKCLNT, Check.REQUIRED));
    }
}
