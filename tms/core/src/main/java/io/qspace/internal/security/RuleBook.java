package io.qspace.internal.security;

import static io.qspace.internal.model.SecurityAttributes.ADDRESS;
import static io.qspace.internal.model.SecurityAttributes.ADDRLIST;
import static io.qspace.internal.model.SecurityAttributes.ANY_ADMINISTRATOR;
import static io.qspace.internal.model.SecurityAttributes.CHANNEL_PROFILE;
import static io.qspace.internal.model.SecurityAttributes.CLNTUSER;
import static io.qspace.internal.model.SecurityAttributes.ISSUER;
import static io.qspace.internal.model.SecurityAttributes.QMNAME;
import static io.qspace.internal.model.SecurityAttributes.SUBJECT;
import static io.qspace.internal.model.SecurityAttributes.TYPE;
import static io.qspace.internal.model.SecurityAttributes.USERLIST;
import static io.qspace.internal.model.SecurityAttributes.USERSRC;
import static io.qspace.internal.model.SecurityAttributes.WARN;
import static java.util.Comparator.comparing;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.NamePattern;
import io.qspace.internal.model.SecurityAttributes;
import io.qspace.internal.model.SecurityAttributes.RuleType;
import io.qspace.internal.model.SecurityAttributes.UserSource;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the channel rules that apply to a connection. A rule with WARN(YES) is reported, and blocks nobody. */
public final class RuleBook {
    private static final List<RuleType> MAPS =
            List.of(RuleType.SSLPEERMAP, RuleType.USERMAP, RuleType.QMGRMAP, RuleType.ADDRESSMAP);

    private static final Comparator<Definition> BY_CHANNEL =
            comparing(rule -> Profile.ofChannels(rule.get(CHANNEL_PROFILE)), Profile.MOST_SPECIFIC_FIRST);

    private static final Comparator<Definition> MOST_SPECIFIC_FIRST = BY_CHANNEL
            .thenComparing(rule -> MAPS.indexOf(rule.get(TYPE)))
            .thenComparing(rule -> -rule.get(SUBJECT).specificity())
            .thenComparing(rule -> -rule.get(ISSUER).specificity())
            .thenComparing(rule -> Profile.ofChannels(rule.get(QMNAME)), Profile.MOST_SPECIFIC_FIRST)
            .thenComparing(rule -> AddressPattern.parse(rule.get(ADDRESS)), AddressPattern.MOST_SPECIFIC_FIRST);

    private final List<Definition> rules;
    private final Connection connection;
    private final Consumer<Definition> warnings;

    /**
     * What the rules can match.
     *
     * @param user the name that a client gives
     * @param peer the name that another space gives
     */
    public record Connection(
            String channel,
            InetAddress address,
            String user,
            Optional<String> peer,
            Optional<String> subject,
            Optional<String> issuer) {}

    public RuleBook(List<Definition> rules, Connection connection, Consumer<Definition> warnings) {
        this.rules = rules.stream()
                .filter(rule -> !SecurityAttributes.isVoid(rule)
                        && Profile.ofChannels(rule.get(CHANNEL_PROFILE)).covers(connection.channel()))
                .toList();
        this.connection = connection;
        this.warnings = warnings;
    }

    /** Tells whether a rule that {@link #decisive} found keeps the caller out. */
    public static boolean blocks(Definition rule) {
        return !MAPS.contains(rule.get(TYPE)) || rule.get(USERSRC) == UserSource.NOACCESS;
    }

    /** Returns the rule that blocks the address, or else the most specific one that maps the connection. */
    public Optional<Definition> decisive() {
        Stream<Definition> blocking = ofType(RuleType.BLOCKADDR)
                .filter(rule -> rule.get(ADDRLIST).stream().anyMatch(this::coversAddress));
        Stream<Definition> mapping = rules.stream().filter(this::maps).sorted(MOST_SPECIFIC_FIRST);
        return Stream.concat(blocking, mapping).filter(this::isInForce).findFirst();
    }

    /** Returns the rule that blocks the user whom a client would run as. Only the most specific list counts. */
    public Optional<Definition> blocking(String user, Users users) {
        return ofType(RuleType.BLOCKUSER)
                .sorted(BY_CHANNEL)
                .filter(rule -> !rule.get(WARN) || (lists(rule, user, users) && isInForce(rule)))
                .findFirst()
                .filter(rule -> connection.peer().isEmpty() && lists(rule, user, users));
    }

    private static boolean lists(Definition rule, String user, Users users) {
        return rule.get(USERLIST).stream()
                .map(String::strip)
                .anyMatch(each -> each.equals(ANY_ADMINISTRATOR) ? users.isAdministrator(user) : each.equals(user));
    }

    private Stream<Definition> ofType(RuleType type) {
        return rules.stream().filter(rule -> rule.get(TYPE) == type);
    }

    private boolean maps(Definition rule) {
        boolean subject = switch (rule.get(TYPE)) {
            case ADDRESSMAP -> true;
            case USERMAP -> connection.peer().isEmpty() && rule.get(CLNTUSER).equals(connection.user());
            case QMGRMAP ->
                connection
                        .peer()
                        .filter(Profile.ofChannels(rule.get(QMNAME))::covers)
                        .isPresent();
            case SSLPEERMAP ->
                matches(rule.get(SUBJECT), connection.subject())
                        && (rule.get(ISSUER).isBlank() || matches(rule.get(ISSUER), connection.issuer()));
            case BLOCKUSER, BLOCKADDR -> false;
        };
        return subject && coversAddress(rule.get(ADDRESS));
    }

    private boolean coversAddress(String pattern) {
        return AddressPattern.parse(pattern).covers(connection.address());
    }

    private static boolean matches(NamePattern pattern, Optional<String> name) {
        return name.filter(pattern::matches).isPresent();
    }

    private boolean isInForce(Definition rule) {
        if (blocks(rule) && rule.get(WARN)) {
            warnings.accept(rule);
            return false;
        }
        return true;
    }
}
