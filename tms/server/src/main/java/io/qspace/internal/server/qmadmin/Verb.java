package io.qspace.internal.server.qmadmin;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One command of the language.
 *
 * @param names its full name, and then its abbreviations
 * @param parameters its options, and its other arguments in the order of their prompts
 */
record Verb(List<String> names, String summary, Set<Trait> traits, List<Parameter<?>> parameters, Action action) {
    /** Skips a confirmation. */
    static final Parameter<Boolean> YES = Parameter.flag('y');

    static final Parameter<Boolean> FORCE = Parameter.flag('f');

    enum Trait {
        NEEDS_SPACE,
        /** Running it twice is an error or does more, so an empty line in a script does not repeat it. */
        CHANGES,
        CONFIRMS,
        CONFIRMS_IF_FORCED,
        /** It confirms; but while there is a filter, a script may leave the answer out. */
        CONFIRMS_IF_UNFILTERED,
        /** It says which space later commands act on. */
        CHOOSES_SPACE,
        /** It says which messages later commands act on. */
        CHOOSES_MESSAGES
    }

    interface Action {
        void run(Context context, Arguments arguments) throws IOException;
    }

    /** Declares a command by its names, between blanks. */
    static Verb of(String names, String summary, Action action, Trait... traits) {
        return new Verb(List.of(names.split(" ", -1)), summary, Set.of(traits), List.of(), action);
    }

    Verb taking(Parameter<?>... more) {
        return taking(List.of(more));
    }

    Verb taking(List<? extends Parameter<?>> more) {
        List<Parameter<?>> all = new ArrayList<>(parameters);
        all.addAll(more);
        return new Verb(names, summary, traits, List.copyOf(all), action);
    }

    String name() {
        return names.get(0);
    }

    boolean has(Trait trait) {
        return traits.contains(trait);
    }

    List<Parameter<?>> positionals() {
        return parameters.stream()
                .filter(each -> each.kind() != Parameter.Kind.OPTION)
                .toList();
    }

    Optional<Parameter<?>> option(char letter) {
        return parameters.stream()
                .filter(each -> each.name().equals("-" + letter))
                .findFirst();
    }

    String usage() {
        String abbreviations = names.size() == 1 ? "" : " (" + String.join(", ", names.subList(1, names.size())) + ")";
        return parameters.stream().map(each -> " " + each.usage()).collect(joining("", name() + abbreviations, ""));
    }
}
