package io.qspace.internal.server.qmadmin;

import io.qspace.internal.mqsc.ScriptText.Line;
import io.qspace.internal.mqsc.Spelling;
import io.qspace.internal.server.tool.Text;
import io.qspace.internal.server.tool.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The commands, by any of their names in any case. */
record Language(List<Verb> verbs) {
    Optional<Verb> find(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return verbs.stream().filter(verb -> verb.names().contains(lowerCase)).findFirst();
    }

    Verb get(String name) {
        return find(name).orElseThrow(() -> {
            List<String> known = verbs.stream().map(Verb::name).toList();
            return new Refusal(Text.quoted(name) + " is no command; "
                    + Spelling.advice(name.toLowerCase(Locale.ROOT), known, "help lists them"));
        });
    }

    /** Returns the command of this name, or else those that it misspells or joins to an argument. */
    List<Verb> meantBy(String name) {
        String lowerCase = name.toLowerCase(Locale.ROOT);
        return find(name)
                .map(List::of)
                .orElseGet(() -> verbs.stream()
                        .filter(verb ->
                                lowerCase.startsWith(verb.name()) || Spelling.isOneSlipApart(lowerCase, verb.name()))
                        .toList());
    }

    /** Returns the command that a line starts with. */
    Optional<Verb> startOf(Line line) {
        Words words = new Words(line.text());
        return words.hasNext() ? find(words.next().text()) : Optional.empty();
    }
}
