package io.qspace.internal.mqsc;

import static io.qspace.internal.model.SecurityAttributes.CHLAUTH;
import static io.qspace.internal.model.SecurityAttributes.CONNAUTH;

import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.SecurityAttributes;
import io.qspace.internal.model.SecurityAttributes.UserSource;
import io.qspace.internal.model.Subtypes;
import io.qspace.internal.model.Syntax.Shape;
import io.qspace.internal.model.TlsAttributes;
import io.qspace.internal.port.RefreshTls;
import io.qspace.internal.port.SpaceSession;
import io.qspace.internal.security.RuleBook;
import io.qspace.internal.security.Users;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;

/** The commands that try out a space's security: REFRESH SECURITY, and DISPLAY CHLAUTH's RUNCHECK. */
final class SecurityChecks {
    private static final String OCTET = "(25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])";

    /** Nothing that {@link InetAddress} would look up as a host's name. */
    private static final String LITERAL_ADDRESS = OCTET + "(\\." + OCTET + "){3}|[0-9a-fA-F]*:[0-9a-fA-F:.]+";

    private SecurityChecks() {}

    static void enter(Commands.Table table) {
        table.add("REFRESH", "SECURITY", SecurityChecks::refresh);
    }

    /** Shows the rule that would decide a connection, on the assumption that its user's name is proved. */
    static Action runCheck(Clause object, Parameters parameters) {
        RuleBook.Connection connection = new RuleBook.Connection(
                Names.ofOne(object, ObjectKind.CHANNEL),
                addressIn(parameters.require("ADDRESS")),
                parameters.take("CLNTUSER").map(clause -> clause.value().text()).orElse(""),
                parameters.take("QMNAME").map(clause -> clause.value().text()),
                parameters.take("SSLPEER").map(SecurityChecks::distinguishedNameIn),
                parameters.take("SSLCERTI").map(SecurityChecks::distinguishedNameIn));
        parameters.ignore("ALL", "CMDSCOPE");
        return Action.answering(session -> List.of(decisive(session, connection)
                .map(SecurityChecks::shown)
                .orElse(Answer.of(9783, "No channel authentication record applies."))));
    }

    /** Every change is in force at once. All that is left is to say if a script has named a CONNAUTH and not defined it. */
    private static Action refresh(Clause object, Parameters parameters) {
        Optional<String> type =
                parameters.take("TYPE").map(given -> given.word("AUTHSERV", "CLASSES", "CONNAUTH", "SSL"));
        parameters.ignore("CMDSCOPE");
        if (type.equals(Optional.of("SSL"))) {
            return Action.answering(session -> List.of(Answer.of(8560, refreshTls(session))));
        }
        return Action.doing(
                session -> {
                    String name = spaceOf(session).get(CONNAUTH);
                    if (!name.isEmpty()
                            && Catalog.find(session, ObjectKind.AUTHENTICATION, name)
                                    .isEmpty()) {
                        throw Refusal.notFound(
                                name,
                                "CONNAUTH names AUTHINFO " + name
                                        + "; until it is defined, every client needs a password");
                    }
                },
                Answer.of(8560, "QSpace security cache refreshed."));
    }

    private static String refreshTls(SpaceSession session) {
        if (spaceOf(session).get(TlsAttributes.SSLKEYR).isEmpty()) {
            return "The space has no key repository to read.";
        }
        return "Key repository read. Connections ended: %d."
                .formatted(session.administer(new RefreshTls()).connectionsEnded());
    }

    private static Optional<Definition> decisive(SpaceSession session, RuleBook.Connection connection) {
        List<Definition> all = Catalog.definitions(session, ObjectKind.CHANNEL_RULE);
        RuleBook rules = new RuleBook(spaceOf(session).get(CHLAUTH) ? all : List.of(), connection, warned -> {});
        Optional<Definition> rule = rules.decisive();
        if (rule.filter(RuleBook::blocks).isPresent()) {
            return rule;
        }
        String user = rule.filter(found -> found.get(SecurityAttributes.USERSRC) == UserSource.MAP)
                .map(found -> found.get(SecurityAttributes.MCAUSER))
                .orElse(connection.user());
        return rules.blocking(user, new Users(Catalog.definitions(session, ObjectKind.USER)))
                .or(() -> rule);
    }

    private static Answer shown(Definition rule) {
        return new Answer(
                "AMQ8878I",
                "Display channel authentication record details.",
                Stream.concat(Stream.of(ChannelRules.PROFILE, "TYPE"), Subtypes.relevantIn(rule).keySet().stream())
                        .distinct()
                        .map(name -> new Answer.Field(name, Catalog.text(rule, name), Shape.TEXT))
                        .toList());
    }

    private static Definition spaceOf(SpaceSession session) {
        return Catalog.find(session, ObjectKind.SPACE, "").orElseThrow().definition();
    }

    private static InetAddress addressIn(Clause clause) {
        String text = clause.value().text().strip();
        SyntaxError misfit = clause.error("ADDRESS must be one IP address; give one such as 10.1.4.7");
        if (!text.matches(LITERAL_ADDRESS)) {
            throw misfit;
        }
        try {
            return InetAddress.getByName(text);
        } catch (UnknownHostException e) {
            throw misfit;
        }
    }

    private static String distinguishedNameIn(Clause clause) {
        try {
            return new X500Principal(clause.value().text()).getName();
        } catch (IllegalArgumentException e) {
            throw clause.error(clause.keyword() + " must be a certificate's name; give one such as 'CN=app,O=Bank'");
        }
    }
}
