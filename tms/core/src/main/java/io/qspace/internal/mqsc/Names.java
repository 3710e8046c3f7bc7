package io.qspace.internal.mqsc;

import io.qspace.api.QSpaceException;
import io.qspace.internal.model.Definition;
import io.qspace.internal.model.ObjectKind;
import io.qspace.internal.model.Schema;
import io.qspace.internal.model.SpaceInserts;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** MQ's rules for names. They bind only when an object is made, so one that the API made can still be named. */
final class Names {
    /** The parameter of DEFINE that admits every name that the API does. */
    static final String ANY = "ANYNAME";

    private static final int MAX_LENGTH = 48;
    private static final int MAX_CHANNEL_LENGTH = 20;
    private static final Pattern FOREIGN = Pattern.compile("[^A-Za-z0-9./_%]");

    private Names() {}

    /** Returns the name or pattern in a clause. MQ pads names with blanks, so those at the end do not count. */
    static String in(Clause clause, ObjectKind kind) {
        if (clause.values().isEmpty() || clause.value().text().isBlank()) {
            throw clause.error(clause.keyword() + " needs a name in parentheses");
        }
        return kind.hasFreeNames()
                ? clause.value().text()
                : clause.value().text().stripTrailing();
    }

    /** Returns the name of one object that may exist. */
    static String ofOne(Clause clause, ObjectKind kind) {
        String name = in(clause, kind);
        try {
            return Schema.canonical(Definition.of(kind, name)).name();
        } catch (QSpaceException e) {
            throw new SyntaxError(clause.value().at(), String.valueOf(e.getMessage()));
        }
    }

    /** Returns the name of an object that is to be made. */
    static String ofNew(Clause clause, ObjectKind kind) {
        String name = in(clause, kind);
        flawOf(name, kind).ifPresent(flaw -> {
            throw new SyntaxError(clause.value().at(), "the name '%s' %s".formatted(SyntaxError.cite(name), flaw));
        });
        return ofOne(clause, kind);
    }

    static Optional<String> flawOf(String given, ObjectKind kind) {
        String name = SpaceInserts.checkable(kind, given);
        if (kind.hasFreeNames()) {
            return Optional.empty();
        }
        Matcher foreign = FOREIGN.matcher(name);
        if (foreign.find()) {
            return Optional.of("has '%s' in it; use letters, digits and . / _ %%".formatted(foreign.group()));
        }
        int most = kind == ObjectKind.CHANNEL || kind == ObjectKind.CLIENT_CHANNEL ? MAX_CHANNEL_LENGTH : MAX_LENGTH;
        return Optional.of("has %d characters; use at most %d".formatted(name.length(), most))
                .filter(any -> name.length() > most);
    }
}
