package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.CHCKLOCL;

import io.qspace.internal.model.SecurityAttributes.Check;
import io.qspace.internal.port.Caller;
import io.qspace.internal.security.Identity.Trust;
import java.util.function.Supplier;

/** Decides whom a caller that did not come over the network runs as. */
record LocalAdmission(Policy policy, Supplier<Passwords> passwords, String space, Caller caller) {
    Identity admit() {
        return switch (caller.standing()) {
            case SPACE -> new Identity(caller.user(), Trust.FULL);
            case SENDER -> asSender();
            case STRANGER -> byPassword(policy::delayRefusal);
            case VISITOR -> asVisitor();
        };
    }

    private Identity asSender() {
        return !policy.isSecured() || caller.user().startsWith(Identity.LOCAL)
                ? new Identity(caller.user(), Trust.FULL)
                : Identity.checked(caller.user(), policy);
    }

    private Identity asVisitor() {
        Check check = policy.authentication().get(CHCKLOCL);
        String user = caller.user();
        if (caller.password().isEmpty() || check == Check.NONE) {
            // Whoever has the files would be an administrator.
            if (check == Check.REQUIRED || check == Check.REQDADM) {
                throw Denials.of("Space %s has CHCKLOCL(%s); give a user name and password".formatted(space, check));
            }
            return new Identity(policy.isSecured() ? Identity.LOCAL + user : user, Trust.FULL);
        }
        if (policy.users().isEmpty()) {
            return new Identity(policy.isSecured() ? Identity.LOCAL + user : user, Trust.UNTIL_THERE_ARE_USERS);
        }
        return byPassword(() -> {});
    }

    private Identity byPassword(Runnable beforeRefusing) {
        String user = caller.user();
        if (!passwords
                .get()
                .matches(user, policy.users().hashOf(user), caller.password().orElse(""))) {
            beforeRefusing.run();
            throw Denials.of("Space " + space + " does not know this user name and password; check both");
        }
        return Identity.checked(user, policy);
    }
}
