package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.ADOPTCTX;
import static io.qspace.internal.model.SecurityAttributes.CHCKCLNT;
import static io.qspace.internal.model.SecurityAttributes.DEFAULT_CHANNEL;
import static io.qspace.internal.model.SecurityAttributes.MCAUSER;
import static io.qspace.internal.model.SecurityAttributes.RULE_CHCKCLNT;
import static io.qspace.internal.model.SecurityAttributes.TYPE;
import static io.qspace.internal.model.SecurityAttributes.USERSRC;
import static java.lang.System.Logger.Level.WARNING;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.SecurityAttributes.Check;
import io.qspace.internal.model.SecurityAttributes.RuleType;
import io.qspace.internal.model.SecurityAttributes.UserSource;
import io.qspace.internal.model.SpaceInserts;
import io.qspace.internal.model.Subtypes;
import io.qspace.internal.model.TlsAttributes;
import io.qspace.internal.port.Arrival;
import io.qspace.internal.port.Caller;
import java.util.List;
import java.util.Optional;

/**
 * Decides whom a caller that came over the network runs as. It looks at the channel, at TLS, at the channel rules and
 * then at the password, so that a blocked address costs no hash and learns nothing of passwords.
 */
final class NetworkAdmission {
    private static final System.Logger LOG = System.getLogger(NetworkAdmission.class.getName());
    private static final int UNKNOWN_CHANNEL_NAME = 2540;

    private final Policy policy;
    private final Passwords passwords;
    private final SpaceFacts facts;
    private final Caller caller;
    private final Arrival arrival;
    private final String channelName;
    private final Optional<String> subject;
    private final boolean isClient;

    /** What CONNAUTH asks, which of another space is never more than that a password be right if it gives one. */
    private final Check check;

    NetworkAdmission(Policy policy, Passwords passwords, SpaceFacts facts, Caller caller, Arrival arrival) {
        this.policy = policy;
        this.passwords = passwords;
        this.facts = facts;
        this.caller = caller;
        this.arrival = arrival;
        this.channelName = SpaceInserts.toward(facts.name(), channelOf(arrival));
        this.subject = arrival.tls().flatMap(Arrival.Tls::subject);
        this.isClient = arrival.peerSpace().isEmpty();
        this.check = isClient ? policy.authentication().get(CHCKCLNT) : Check.OPTIONAL;
    }

    /** Describes a connection for the log. The user's name is left out, since it may be a misplaced password. */
    static String describe(Arrival arrival) {
        return "%s from %s on channel %s"
                .formatted(
                        arrival.peerSpace()
                                .map(peer -> "space " + Denials.cite(peer))
                                .orElse("a client"),
                        arrival.address().getHostAddress(),
                        Denials.cite(channelOf(arrival)));
    }

    Identity admit() {
        Definition channel = channel();
        TlsAttributes.objection(channel, arrival.tls().map(Arrival.Tls::cipherSuite), subject)
                .ifPresent(objection -> {
                    throw refusal(objection);
                });
        RuleBook rules = ruleBook();
        Optional<Definition> rule = rules.decisive();
        rule.filter(RuleBook::blocks).ifPresent(this::block);

        List<Check> demands =
                List.of(check, rule.map(NetworkAdmission::demandOf).orElse(Check.NONE));
        boolean proved = provesPassword(demands);
        if (!proved) {
            requireNoPasswordNeeded(demands, rule);
        }
        Optional<String> user = userOf(channel, rule, proved);
        if (user.isEmpty() && policy.isSecured()) {
            throw refusal("it does not know who is calling; give a user name and password");
        }
        String name = user.orElse(caller.user());
        if (name.startsWith(Identity.LOCAL)) {
            throw refusal("names that start with " + Identity.LOCAL + " are reserved; give another");
        }
        if (user.isPresent()
                && !proved
                && demands.contains(Check.REQDADM)
                && policy.users().isAdministrator(name)) {
            throw refusal("CHCKCLNT(REQDADM) asks an administrator for a password; give one");
        }
        // A name that counts for nothing makes no administrator.
        rules.blocking(name, policy.users())
                .filter(any -> user.isPresent() || !policy.users().isAdministrator(name))
                .ifPresent(this::block);
        Identity identity =
                user.isPresent() ? Identity.checked(name, policy) : new Identity(name, Identity.Trust.UNTIL_SECURED);
        return identity.arriving(channel, arrival.peerSpace());
    }

    private static String channelOf(Arrival arrival) {
        return arrival.channel().isEmpty() ? DEFAULT_CHANNEL : arrival.channel();
    }

    private Definition channel() {
        List<String> types = isClient ? List.of("SVRCONN") : List.of("RCVR", "RQSTR", "CLUSRCVR", "SVR", "SDR");
        return facts.find(ObjectKind.CHANNEL, channelName)
                .filter(found -> types.contains(Subtypes.of(found)))
                .orElseThrow(() -> new QSpaceException(
                        Reason.UNKNOWN_OBJECT,
                        UNKNOWN_CHANNEL_NAME,
                        "Space %s has no %s channel %s; check the name's spelling and case, or define it"
                                .formatted(facts.name(), isClient ? "SVRCONN" : "message", Denials.cite(channelName)),
                        null));
    }

    private RuleBook ruleBook() {
        RuleBook.Connection connection = new RuleBook.Connection(
                channelName,
                arrival.address(),
                caller.user(),
                arrival.peerSpace(),
                subject,
                arrival.tls().flatMap(Arrival.Tls::issuer));
        return new RuleBook(
                policy.channelRules(),
                connection,
                rule -> LOG.log(
                        WARNING, "But for WARN(YES), %s would block %s".formatted(rule.title(), describe(arrival))));
    }

    private static Check demandOf(Definition rule) {
        return rule.get(RULE_CHCKCLNT).equals("ASQMGR") ? Check.NONE : Check.valueOf(rule.get(RULE_CHCKCLNT));
    }

    /** Throws if a password is looked at and is wrong. */
    private boolean provesPassword(List<Check> demands) {
        Optional<String> password = caller.password().filter(given -> !given.isEmpty());
        boolean needless = !policy.isSecured() || demands.stream().allMatch(Check.NONE::equals);
        if (password.isEmpty() || (needless && !isProofOwed() && !demands.contains(Check.REQUIRED))) {
            return false;
        }
        if (!passwords.matches(caller.user(), policy.users().hashOf(caller.user()), password.get())) {
            policy.delayRefusal();
            throw refusal("it does not know this user name and password; check both");
        }
        return true;
    }

    private void requireNoPasswordNeeded(List<Check> demands, Optional<Definition> rule) {
        if (isProofOwed()) {
            throw refusal("callers beyond loopback must prove who they are; give a password or a certificate");
        }
        if (demands.contains(Check.REQUIRED)) {
            throw refusal("it has CHCKCLNT(REQUIRED); give a user name and password");
        }
        if (policy.isSecured()
                && check != Check.NONE
                && rule.filter(found -> found.get(TYPE) == RuleType.USERMAP).isPresent()) {
            throw refusal("a USERMAP rule goes by the user's name, which must be proved; give the password");
        }
    }

    /** No definition can waive this, so a listener beyond loopback is safe whatever they become. */
    private boolean isProofOwed() {
        return !arrival.address().isLoopbackAddress() && subject.isEmpty();
    }

    /** Empty if nothing says who the caller is. Its own word counts only where passwords have been turned off. */
    private Optional<String> userOf(Definition channel, Optional<Definition> rule, boolean proved) {
        Optional<String> given = Optional.of(caller.user());
        return rule.filter(found -> found.get(USERSRC) == UserSource.MAP)
                .map(found -> found.get(MCAUSER).strip())
                .or(() -> given.filter(any -> proved && policy.authentication().get(ADOPTCTX)))
                .or(() -> Optional.of(channel.get(MCAUSER).strip()).filter(name -> !name.isEmpty()))
                .or(() -> given.filter(name -> proved || (check == Check.NONE && policy.isSecured())));
    }

    private void block(Definition rule) {
        throw refusal("of its " + rule.title() + "; an administrator can change that with SET CHLAUTH");
    }

    private QSpaceException refusal(String cause) {
        return Denials.of("Space %s refuses %s, because %s".formatted(facts.name(), describe(arrival), cause));
    }
}
