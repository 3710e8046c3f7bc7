package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.ADDRESS;
import static io.qspace.internal.model.SecurityAttributes.ADDRLIST;
import static io.qspace.internal.model.SecurityAttributes.CHANNEL_PROFILE;
import static io.qspace.internal.model.SecurityAttributes.CHCKLOCL;
import static io.qspace.internal.model.SecurityAttributes.GROUPS;
import static io.qspace.internal.model.SecurityAttributes.MCAUSER;
import static io.qspace.internal.model.SecurityAttributes.TYPE;
import static io.qspace.internal.model.SecurityAttributes.USERSRC;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.SecurityAttributes;
import io.qspace.internal.model.SecurityAttributes.Check;
import io.qspace.internal.model.SecurityAttributes.RuleType;
import io.qspace.internal.model.SecurityAttributes.UserSource;
import io.qspace.internal.model.Subtypes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses a change that asks for a protection that the space cannot give, or that would lock everyone out. */
record Safeguards(SpaceFacts facts) {
    private static final String NAME = "[\\p{L}\\p{Nd}._@-]{1,64}";

    void vet(Definition definition) {
        switch (definition.kind()) {
            case CHANNEL, CLIENT_CHANNEL -> vetChannel(definition);
            case CHANNEL_RULE -> vetRule(definition);
            case USER -> {
                if (!Stream.concat(Stream.of(definition.name()), definition.get(GROUPS).stream())
                        .allMatch(name -> name.matches(NAME))) {
                    throw refusal(definition, "a user's or group's name is 1 to 64 letters, digits and . _ @ -");
                }
                vetPolicyWith(definition, Optional.of(definition));
            }
            case SPACE, AUTHENTICATION -> vetPolicyWith(definition, Optional.of(definition));
            default -> {}
        }
    }

    void vetRemoval(Definition definition) {
        if (definition.kind() == ObjectKind.USER) {
            vetPolicyWith(definition, Optional.empty());
        }
    }

    private static void vetChannel(Definition channel) {
        if (!channel.attributes().getOrDefault("SCYEXIT", "").isEmpty()) {
            throw refusal(channel, "QSpace cannot call a security exit; remove SCYEXIT");
        }
        if (Set.of("CTX", "ALTMCA").contains(channel.attributes().getOrDefault("PUTAUT", ""))) {
            throw refusal(
                    channel, "a message is put with its channel's rights, and never its sender's; use PUTAUT(DEF)");
        }
    }

    private static void vetRule(Definition rule) {
        AddressPattern.parse(rule.get(ADDRESS));
        rule.get(ADDRLIST).forEach(AddressPattern::parse);
        RuleType type = rule.get(TYPE);
        if (type == RuleType.BLOCKADDR && !rule.get(CHANNEL_PROFILE).equals("*")) {
            throw refusal(rule, "BLOCKADDR is for all channels; name '*', or use ADDRESSMAP with USERSRC(NOACCESS)");
        }
        boolean maps = type != RuleType.BLOCKADDR && type != RuleType.BLOCKUSER && !SecurityAttributes.isVoid(rule);
        if (maps && (rule.get(USERSRC) == UserSource.MAP) == rule.get(MCAUSER).isEmpty()) {
            throw refusal(rule, "USERSRC(MAP) and MCAUSER go together; give both, or another USERSRC and no MCAUSER");
        }
    }

    /** A dump defines objects for directories and leaves them unused, so only the one in use is judged. */
    private void vetPolicyWith(Definition changed, Optional<Definition> result) {
        Policy after = Policy.of(0, kind -> kind == changed.kind() ? allWith(changed, result) : facts.all(kind));
        Definition inUse = after.authentication();
        String type = Subtypes.of(inUse);
        if (type.equals("IDPWLDAP")) {
            throw refusal(changed, "QSpace cannot check users against an LDAP directory; do not name one in CONNAUTH");
        }
        if (!type.equals("IDPWOS")) {
            throw refusal(changed, "CONNAUTH would name an object of AUTHTYPE(" + type + "); name one of IDPWOS");
        }
        if (inUse.attributes().getOrDefault("AUTHENMD", "").equals("PAM")) {
            throw refusal(changed, "QSpace checks its own users and cannot ask PAM; use AUTHENMD(OS)");
        }
        Check local = inUse.get(CHCKLOCL);
        if ((local == Check.REQUIRED || local == Check.REQDADM)
                && !after.users().hasAdministratorWithPassword()) {
            throw refusal(
                    changed,
                    "with CHCKLOCL(%s), nobody could administer the space; first define a user in group %s with a password"
                            .formatted(local, Users.ADMINISTRATORS));
        }
    }

    private List<Definition> allWith(Definition changed, Optional<Definition> result) {
        return Stream.concat(
                        facts.all(changed.kind()).stream()
                                .filter(other -> !other.name().equals(changed.name())),
                        result.stream())
                .toList();
    }

    private static QSpaceException refusal(Definition definition, String cause) {
        return new QSpaceException(Reason.INVALID_ARGUMENT, "Cannot change " + definition.title() + ": " + cause);
    }
}
